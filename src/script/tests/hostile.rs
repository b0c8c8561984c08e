//! What a file must not be able to do.

use super::*;

const ATTACKS: [(&str, &str); 7] = [
    ("while true do end", "too much work"),
    ("while true do shuffle(deck) end", "too "),
    ("local all = {} while true do all[#all + 1] = ('x'):rep(1e5) .. #all end", "memory"),
    ("local text = ('x'):rep(1e9)", "memory"),
    ("local function down() return 1 + down() end down()", "calls itself"),
    ("local _ = ('a'):rep(60):find(('a*'):rep(30) .. 'b')", "too much work"),
    ("local big = ('x'):rep(1e6) while true do local _ = big:gsub('y', 'z') end", "too much work"),
];

#[test]
fn an_attack_is_stopped_as_the_file_is_read_and_in_its_check_with_its_line() {
    for (attack, cause) in ATTACKS {
        let found = first_finding(&small(&format!("function round()\n{attack}\nend")));
        assert!(found.starts_with("line 3: ") && found.contains(cause), "{attack}: {found}");
        let at_the_top = first_finding(&format!("{attack}\n{}", small("")));
        assert!(at_the_top.starts_with("line 1: "), "{attack}: {at_the_top}");
    }
}

#[test]
fn an_attack_in_mid_game_refuses_the_move_and_changes_nothing() {
    for (attack, cause) in ATTACKS {
        let body = format!(
            "function round() deal(3)\nif ask(eldest, 'go', '', {{ 'bad', 'good' }}) == 'bad' then draw(eldest) {attack} end\nfinish() end"
        );
        let kit = kit_of(&small(&body));
        let (mut played, _) = Match::begin(&kit, &[], 2, &mut rng(0)).unwrap();
        let (before, seat) = (played.clone(), played.awaited()[0]);
        let flaw = played.answer(&kit, seat, Some(vec![0]), &mut rng(0)).unwrap_err();
        assert!(flaw.line == Some(3) && flaw.cause.contains(cause) && played == before, "{attack}: {flaw}");
        played.answer(&kit, seat, Some(vec![1]), &mut rng(0)).unwrap();
        assert!(played.table().is_won());
    }
}

#[test]
fn nesting_that_would_overflow_the_compiler_is_an_error() {
    for source in
        ["(".repeat(60_000), format!("x = 1{}", "+1".repeat(30_000)), format!("x = a{}", ".b".repeat(30_000))]
    {
        assert!(read("deep.lua", &source).is_err());
    }
    assert!(read("big.lua", &"-".repeat(70_000)).unwrap_err().cause.contains("64 KiB"));
}

#[test]
fn a_file_has_no_way_out_and_no_chance_of_its_own() {
    let names = "os io require load loadstring getfenv setfenv _G debug coroutine pcall xpcall rawset getmetatable \
                 collectgarbage gcinfo buffer newproxy next math.randomseed table.freeze";
    for name in names.split_whitespace() {
        let found = first_finding(&small(&format!("function round() local it = {name} finish() end")));
        assert!(found.starts_with("line 2: there is no "), "{name}: {found}");
    }
}

#[test]
fn nothing_that_one_match_does_reaches_the_next() {
    let writes = [
        "SUITS[1] = 1",
        "deck[1].name = 1",
        "deck[1].tags[1] = 1",
        "seats[1] = 1",
        "math.abs = 1",
        "top = 1",
        "stray = 1",
    ];
    let more = [
        "setmetatable(state, {})",
        "setmetatable(eldest, {})",
        "eldest.score = 9",
        "table.insert(deck, 1)",
        "options.x = 1",
    ];
    for write in writes.into_iter().chain(more) {
        let found = first_finding(&small(&format!("function round() {write} finish() end")));
        assert!(found.starts_with("line 2: "), "{write}: {found}");
    }
    let body = "local left_over, shared = nil, {}
        function round()
          assert(not (left_over or shared.x or state.x or seats[1].x or seats[2].x))
          left_over, shared.x, state.x, eldest.x = 1, 1, 1, 1
          ask(eldest, 'go', '', { 1, 2 })
        end";
    let kit = kit_of(&small(body));
    (0..3).for_each(|seed| drop(Match::begin(&kit, &[], 2, &mut rng(seed)).unwrap()));
}
