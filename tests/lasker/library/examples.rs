//! The Rust examples of the manual, word for word.

#[test]
fn the_readme() -> Result<(), lasker::Error> {
    let mut session = lasker::Session::new();
    session.run("game take { heaps n; move n -= k for k in {1, 3, 4} }")?;
    let answers = session.run("[n for n in 0..10 if take(n) is P]")?;
    assert_eq!(answers[0].to_string(), "[0, 2, 7, 9]");
    Ok(())
}

#[test]
fn values_and_positions() -> Result<(), lasker::Error> {
    use lasker::{Content, Outcome, Session, Value};

    let answers = Session::new().run("[grundy(kayles(n)) for n in 0..3]; wythoff(25, 35)")?;
    assert_eq!(answers[0].value(), Some(Value::List([0, 1, 2, 3].map(Value::from).into())));

    let Content::Position(solution) = answers[1].content() else { panic!("not a position") };
    assert_eq!(solution.outcome, Some(Outcome::N));
    assert_eq!(solution.moves[0].to, "wythoff(16, 26)");
    Ok(())
}

#[test]
fn a_witness() -> Result<(), lasker::Error> {
    use lasker::{ClaimStatus, Content, Session, Value};

    let answers = Session::new().run("claim grundy(kayles(n)) == n for n in 0..10")?;
    let Content::Claim(claim) = answers[0].content() else { panic!("not a claim") };
    let ClaimStatus::Fails(witness) = claim.status else { panic!("no witness") };
    assert_eq!(witness.variables, [("n".to_owned(), Value::from(4))]);
    Ok(())
}

#[test]
fn interruption() {
    use lasker::{ErrorKind, Session};
    use std::{thread, time::Duration};

    let mut session = Session::new();
    let interrupter = session.interrupter();
    let work = thread::spawn(move || session.run("claim n * n >= 0 for n in 0.."));
    while !work.is_finished() {
        thread::sleep(Duration::from_millis(50));
        interrupter.interrupt();
    }
    assert_eq!(work.join().unwrap().unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn analysis() {
    let text = "# Twice as much.\nlet double(n) = 2 * m\ngrundy(nim(1)";
    let analysis = lasker::Session::new().analyse("mine.game", text);

    let places: Vec<_> = analysis.errors.iter().filter_map(|error| error.place()).collect();
    assert_eq!((places[0].start.line, places[0].text.as_str()), (2, "m"));
    assert_eq!((places[1].start.line, places[1].text.as_str()), (3, "("));
    assert_eq!(analysis.definitions[0].doc.as_deref(), Some("Twice as much."));
}

#[test]
fn a_host() -> Result<(), lasker::Error> {
    use lasker::{Host, Session, Settings};
    use std::io::{self, Read};
    use std::path::Path;

    struct OneFile;

    impl Host for OneFile {
        fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
            match path.to_str() {
                Some("size.game") => Ok(Box::new("let size = 7".as_bytes())),
                _ => Err(io::ErrorKind::NotFound.into()),
            }
        }
    }

    let mut session = Session::with_settings(Settings::default().host(OneFile));
    assert_eq!(session.run("use \"size.game\"; grundy(kayles(size))")?[0].to_string(), "2");
    Ok(())
}

#[test]
fn a_position_is_bound_again() -> Result<(), lasker::Error> {
    use lasker::{Content, Request, Session, Value};

    let mut session = Session::new();
    let answer = session.eval(&Request::new("wythoff(n, 35)").bind("n", Value::from(25)))?;
    let Content::Value(position) = answer.content_with_objects() else { panic!("not a value") };
    let answer = session.eval(&Request::new("outcome(G)").bind("G", position))?;
    assert_eq!(answer.to_string(), "N");
    Ok(())
}
