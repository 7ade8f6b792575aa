//! What the fuzz targets share. Any input may be refused, but none may panic or hang.

use lasker::{Session, Settings};
use std::time::Duration;

/// A session in which long work soon ends.
pub fn session() -> Session {
    let settings = Settings::default().threads(1).timeout(Duration::from_millis(50)).max_memory(1 << 30);
    Session::with_settings(settings)
}

/// The last answer, or `None` if a limit is reached.
pub fn answer(session: &mut Session, text: &str) -> Option<Result<String, String>> {
    match session.run(text) {
        Ok(answers) => Some(Ok(answers.last().map(ToString::to_string).unwrap_or_default())),
        Err(error) if error.exit_status() == 3 => None,
        Err(error) => {
            let mut drawn = String::new();
            miette::GraphicalReportHandler::new()
                .render_report(&mut drawn, &error)
                .expect("the error is drawn");
            Some(Err(drawn))
        }
    }
}

/// If `expression` has a value, then that value reads back from its printed text, once `retype` has made that an
/// expression.
pub fn assert_reads_back(expression: &str, retype: impl Fn(&str) -> String) {
    let mut session = session();
    if let Some(Ok(printed)) = answer(&mut session, expression)
        && let Some(same) = answer(&mut session, &format!("{expression} == {}", retype(&printed)))
    {
        assert_eq!(same.as_deref(), Ok("true"), "{expression} prints as {printed}");
    }
}

/// Saves `bytes`, and has the built-in `function` read them. `more` follows the file's name in the call.
pub fn read_file(function: &str, more: &str, bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("room for the file");
    assert_reads_back(
        &format!("{function}({}{more})", quoted(&file.path().to_string_lossy())),
        str::to_owned,
    );
}

pub fn quoted(text: &str) -> String {
    let mut quoted = text.replace('\\', "\\\\").replace(['\n', '\r'], "\\n");
    for mark in ['"', '“', '”'] {
        quoted = quoted.replace(mark, &format!("\\{mark}"));
    }
    format!("\"{quoted}\"")
}
