//! The command line.

use bevy::{math::UVec2, platform::collections::HashMap};
use std::path::PathBuf;

pub const USAGE: &str = "usage: bevy-bench FILE.glb [--size 1920x1080] [--frames 60] [--png F] \
    [--mode default|tuned|merged] [--with prepass|occlusion|direct] [--threads N] [--seconds 8]";

pub struct Options {
    pub file: PathBuf,
    pub size: UVec2,
    pub frames: usize,
    pub png: Option<String>,
    pub mode: String,
    pub with: String,
    pub threads: Option<usize>,
    /// How long to time frames at most.
    pub seconds: f64,
}

pub fn options() -> Option<Options> {
    let (mut named, mut file, mut args) = (HashMap::new(), None, std::env::args().skip(1));
    while let Some(arg) = args.next() {
        match arg.strip_prefix("--") {
            Some(name) => named.insert(name.to_owned(), args.next()?),
            None => file.replace(arg),
        };
    }
    let png = named.remove("png");
    let mut get = |name: &str, default: &str| named.remove(name).unwrap_or(default.into());
    let size = get("size", "1920x1080");
    let (width, height) = size.split_once('x')?;
    let o = Options {
        file: std::path::absolute(file?).ok()?,
        size: UVec2::new(width.parse().ok()?, height.parse().ok()?),
        frames: get("frames", "60").parse().ok()?,
        png,
        mode: get("mode", "default"),
        with: get("with", ""),
        threads: Some(get("threads", "0").parse().ok()?).filter(|&n| n > 0),
        seconds: get("seconds", "8").parse().ok()?,
    };
    let known = ["default", "tuned", "merged"].contains(&&*o.mode)
        && ["", "prepass", "occlusion", "direct"].contains(&&*o.with);
    (known && named.is_empty() && o.frames > 0 && o.size.min_element() > 0).then_some(o)
}
