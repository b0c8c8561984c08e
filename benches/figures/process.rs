//! What Linux accounts to a process.

use std::fs;

use crate::Outcome;

const TICKS_IN_A_SECOND: f64 = 100.0;

/// User and system time so far, of all its threads.
pub fn cpu_seconds(process: u32) -> Outcome<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let ticks: Result<f64, _> = after_name.split_whitespace().skip(11).take(2).map(str::parse::<f64>).sum();
    Ok(ticks? / TICKS_IN_A_SECOND)
}

pub fn resident_mib(process: u32) -> Outcome<f64> {
    Ok(status(process, "VmRSS:")? / 1024.0)
}

pub fn peak_mib(process: u32) -> Outcome<f64> {
    Ok(status(process, "VmHWM:")? / 1024.0)
}

pub fn threads(process: u32) -> Outcome<f64> {
    status(process, "Threads:")
}

fn status(process: u32, key: &str) -> Outcome<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let number = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
    Ok(number.ok_or("no such line")?.parse()?)
}
