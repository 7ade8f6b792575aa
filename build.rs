//! Embeds examples/*.game in the binary, with an index from each game's name to its file.
//! Only the file of a game that is used gets parsed, so start-up does not grow with the library.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=examples");
    configure();
    let mut paths: Vec<_> = fs::read_dir("examples")?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "game"));
    paths.sort();
    let mut files = String::from("&[\n");
    for path in paths {
        let text = fs::read_to_string(&path)?.replace("\r\n", "\n");
        let headers = text.lines().filter_map(|line| line.strip_prefix("game "));
        let games: Vec<_> = headers.filter_map(|header| header.split([' ', '[']).next()).collect();
        let name = format!("examples/{}", path.file_name().unwrap_or_default().display());
        writeln!(files, "File {{ name: {name:?}, games: &{games:?}, text: {text:?} }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), files + "]")?)
}

fn configure() {
    println!("cargo::rustc-check-cfg=cfg(wasm_vectors, own_font)");
    let has = |variable, word| env::var(variable).is_ok_and(|words| words.split(',').any(|own| own == word));
    if has("CARGO_CFG_TARGET_ARCH", "wasm32") && has("CARGO_CFG_TARGET_FEATURE", "simd128") {
        println!("cargo::rustc-cfg=wasm_vectors");
    }
    println!("cargo::rerun-if-env-changed=LASKER_FONT");
    if env::var_os("LASKER_FONT").is_some() {
        println!("cargo::rustc-cfg=own_font");
    }
}
