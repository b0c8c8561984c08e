//! The `cutdeck` program.

use std::process::ExitCode;
use std::thread;
use std::time::Duration;

/// Linux's own allocator keeps for good what a large upload has freed, which can be hundreds of megabytes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    thread::spawn(give_memory_back);
    cutdeck::main()
}

/// Unasked, the allocator does so only while the program is busy.
fn give_memory_back() {
    loop {
        thread::sleep(Duration::from_secs(30));
        mimalloc::collect(true);
    }
}
