//! The one line of JSON that a run prints.

use std::{fmt::Debug, sync::Mutex, time::Instant};

// The static unwinder, so that the program does not need libgcc_s.
#[link(name = "gcc_eh", kind = "static")]
unsafe extern "C" {
    pub safe fn _exit(code: i32) -> !;
}

/// What is known so far, so that a run that fails still prints it.
static REPORT: Mutex<Vec<(&str, String)>> = Mutex::new(Vec::new());

pub fn report(key: &'static str, value: impl Debug) {
    let mut fields = REPORT.lock().unwrap();
    fields.retain(|field| field.0 != key);
    fields.push((key, format!("{value:?}")));
}

pub fn finish(status: &str) -> ! {
    let proc = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = proc.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    report("peakRssMB", peak.and_then(|kb| kb.parse::<u64>().ok()).unwrap_or(0) / 1024);
    report("status", status);
    let fields = REPORT.lock().unwrap();
    let fields: Vec<_> = fields.iter().map(|(key, value)| format!("{key:?}:{value}")).collect();
    println!("{{{}}}", fields.join(","));
    _exit((status != "ok").into())
}

pub fn ms(since: Instant) -> f64 {
    (since.elapsed().as_secs_f64() * 1e5).round() / 100.0
}

pub fn quantile(values: impl Iterator<Item = f64>, q: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * q).round() as usize]
}
