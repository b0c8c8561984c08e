//! What `cutdeck check` tells an author.

use super::*;

#[test]
fn a_beginners_slips_are_named_with_what_to_write() {
    let ends = "ask(eldest, 'keep', '', { 1, 2 }) finish() end";
    for (body, line, words) in [
        (format!("function round() math.random(3) {ends}"), 2, "`random(6)`"),
        (format!("function round() move(hand, pile) {ends}"), 2, "`seat.hand`"),
        (format!("function round() say(eldest .. ' is first') {ends}"), 2, "Write a `{}`"),
        (format!("function round() {ends}\nadvice = {{}}\nfunction advice.kep() end"), 4, "`keep`?"),
        (
            format!(
                "function round() {ends}\nadvice = {{}}\nfunction advice.keep() return function() end end"
            ),
            4,
            "a number",
        ),
    ] {
        let found = first_finding(&small(&body));
        assert!(found.starts_with(&format!("line {line}: ")) && found.contains(words), "{found}");
    }
    let counted = "game { name = 'A', players = 2, cards = { { name = 'Moth', count = 8 } } }";
    assert!(first_finding(counted).contains("`copies`"));
}

#[test]
fn a_typo_gets_its_line_and_the_word_that_was_meant() {
    for (source, expected) in [
        (
            small("function round()\n  deel(5)\nend"),
            "line 3: there is no name called `deel`. Did you mean `deal`?",
        ),
        (
            "game {\n name = 'X',\n plyers = 2 }".into(),
            "line 3: there is no key called `plyers`. Did you mean `players`?",
        ),
        (
            small("function round()\n move(top(deck), pile, { fase = 'up' })\nend"),
            "line 3: there is no setting called `fase`",
        ),
        (
            small("function round()\n move(top(deck), eldest)\nend"),
            "line 3: a zone was expected here, and this is a seat",
        ),
        (small("function round()\n\n draw(nil)\nend"), "line 4: attempt to index nil"),
        (small("function round()\n if true then\nend"), "line 4: Expected 'end'"),
        (small("function round()\n total = 1\nend"), "line 3: `total` would be a new global"),
        (small("function round()\n ask(eldest, 'play', '', eldest.hand)\nend"), "line 3: the game is stuck"),
    ] {
        let found = first_finding(&source);
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_fault_at_one_size_or_with_one_option_is_found_with_the_moves_that_led_there() {
    let source = "game { name = 'X', players = '2-5', options = { { 'long' } } }
        function round()
          local said = ask(eldest, 'call', '', { 'heads' }, { always = true })
          if options.long then error('broken') end
          finish()
        end";
    let [finding] = &check(&kit_of(source))[..] else { panic!() };
    assert_eq!(finding.flaw.to_string(), "line 4: broken");
    assert!(
        finding.story.contains("long on, after: seat") && finding.story.contains("call: heads"),
        "{}",
        finding.story
    );
    assert_eq!(first_finding(&source.replace("options.long", "#seats == 4")), "line 4: broken");
}

#[test]
fn a_game_that_never_ends_or_that_would_not_survive_a_restart_is_an_error() {
    assert!(
        first_finding(&small("function round() ask(eldest, 'go', '', { 1, 2 }) end"))
            .contains("does not end")
    );
    assert!(first_finding(&small("function round() end")).contains("too much work"));
    let forgetful = "local extra = 0
        function round(number)
          extra = extra + 1
          ask(eldest, 'go', '', range(0, extra))
          if number == 3 then finish() end
        end";
    assert!(first_finding(&small(forgetful)).contains("Keep what changes in `state`"));
}

#[test]
fn public_output_that_depends_on_hidden_cards_is_a_warning_unless_it_is_announced() {
    let game = |telling: &str| {
        small(&format!(
            "function round(number) deal(9)\nlocal reds = count(eldest.hand, {{ red = true }})\n{telling}\n\
             ask(dealer, 'go', '', {{ 1, 2 }}) if number == 30 then finish() end end"
        ))
    };
    assert!(
        first_finding(&game("say('{} red', reds)"))
            .starts_with("line 4: this sentence depends on hidden cards")
    );
    assert!(first_finding(&game("state.seen = reds")).contains("a counter"));
    assert!(first_finding(&game("score(eldest, reds)")).contains("a score"));
    assert!(
        first_finding(&game("ask(reds > 4 and eldest or dealer, 'x', '', { 1, 2 })"))
            .contains("who is asked")
    );
    assert_eq!(first_finding(&game("announce('{} red', reds) state.seen = reds")), "");
    assert_eq!(first_finding(&game("say('{} holds {}', eldest, eldest.hand)")), "");
}

#[test]
fn a_forced_move_is_made_only_where_that_hides_nothing() {
    let is_asked = |cards: usize| {
        let kit = kit_of(&small(&format!(
            "function round() deal({cards}) ask(eldest, 'play', '', {{ eldest.hand[1] }}) finish() end"
        )));
        Match::begin(&kit, &[], 2, &mut rng(0)).unwrap().0.mode().is_some()
    };
    assert_eq!([1, 2].map(is_asked), [false, true]);
}

#[test]
fn the_editors_definitions_and_the_reference_have_every_name_that_a_file_is_given() {
    let kit = kit_of(&small("function round() finish() end"));
    drop(Match::begin(&kit, &[], 2, &mut rng(0)));
    let vm = vm::Vm::take(&kit).unwrap();
    let reference = include_str!("../../../docs/game-reference.md");
    let of_lua = "math string table assert error select setmetatable tonumber tostring type unpack pairs ipairs print pile";
    for (name, _) in vm
        .sandbox
        .world
        .pairs::<String, mlua::Value>()
        .flatten()
        .filter(|(name, _)| !of_lua.split(' ').any(|it| it == name))
    {
        assert!(
            [format!("\nfunction {name}("), format!("\n{name} = ")].iter().any(|it| DEFINITIONS.contains(it)),
            "{name}"
        );
        assert!(reference.contains(&format!("`{name}")), "{name}");
    }
}

#[test]
fn the_tutorials_finished_game_passes_its_check() {
    let tutorial = include_str!("../../../docs/game-tutorial.md");
    let whole: Vec<_> =
        tutorial.split("```lua\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let whole: Vec<_> =
        whole.into_iter().filter(|block| block.starts_with("game {") && block.contains("finish(")).collect();
    assert!(whole.len() >= 2);
    whole.into_iter().for_each(|source| assert_eq!(first_finding(source), ""));
}
