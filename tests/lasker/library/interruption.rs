//! Stopping a run from another thread.

use lasker::{ErrorKind, Session};
use std::thread;
use std::time::Duration;

#[test]
fn any_work_stops_and_the_session_goes_on() {
    let mut session = Session::new();
    session.run("let seven = 7").unwrap();
    for work in [
        "first(n for n in 0.. if n * n < 0)",
        "grundy(chomp(60, 60, 60, 60, 60, 60))",
        "value(domineering(grid(8, 8)))",
        "claim grundy(subtraction[{1, k}](50)) < 3 for k in 1..",
    ] {
        let interrupter = session.interrupter().clone();
        let error = thread::scope(|scope| {
            let run = scope.spawn(|| session.run(work));
            while !run.is_finished() {
                thread::sleep(Duration::from_millis(50));
                interrupter.interrupt();
            }
            run.join().unwrap().unwrap_err()
        });
        assert_eq!((error.kind(), error.exit_status()), (ErrorKind::Interrupted, 130), "{work}: {error}");
        assert_eq!(session.run("grundy(kayles(seven))").unwrap()[0].to_string(), "2");
    }
}

#[test]
fn between_runs_an_interruption_does_nothing() {
    let mut session = Session::new();
    let interrupter = session.interrupter();
    interrupter.interrupt();
    assert_eq!(session.run("1 + 1").unwrap()[0].to_string(), "2");
    drop(session);
    interrupter.interrupt();
}
