use serde_json::{Value, json};

use super::*;

const LONG: Duration = Duration::from_secs(20);
const SHORT: Duration = Duration::from_millis(50);
const GREET: &str = r#"echo '{"protocol": 1, "extra": true}'; "#;

fn start(script: &str) -> Result<(Conversation, Value), Failure> {
    let program = Program::new("sh").args(["-c", script]);
    Host::new(false).unwrap().start(&program, &|| false).unwrap()
}

fn greeted(script: &str) -> Conversation {
    start(&format!("{GREET}{script}")).unwrap().0
}

fn failure(script: &str, time: Duration) -> Failure {
    greeted(script).ask::<Value>(&json!({}), time, &|| false).unwrap_err()
}

#[test]
fn lines_longer_than_a_pipe_go_there_and_back() {
    let (mut echo, greeting) = start(&format!("{GREET}echo; cat")).unwrap();
    assert_eq!(greeting["extra"], true);
    for length in [0, 300_000, 5] {
        let message = json!({ "text": "x".repeat(length) });
        assert_eq!(echo.ask::<Value>(&message, LONG, &|| false).unwrap(), message);
    }
}

#[test]
fn a_bad_greeting_is_named() {
    let fault = |script| start(script).err().unwrap().fault;
    assert_eq!(fault(r#"echo '{"protocol": 2}'"#), Fault::OtherProtocol(2));
    assert!(matches!(fault("echo hello"), Fault::NotJson { line, .. } if line == "hello"));
    assert!(matches!(fault("exit 0"), Fault::Crashed(status) if status.success()));
}

#[test]
fn each_failure_has_its_type() {
    let crash = failure("read -r _; echo why >&2; exit 3", LONG);
    assert!(matches!(crash.fault, Fault::Crashed(status) if status.code() == Some(3)));
    assert_eq!(crash.stderr, "why\n");
    assert_eq!(failure("sleep 60", SHORT).fault, Fault::Hung(SHORT));
    assert_eq!(failure("yes ''", SHORT).fault, Fault::Hung(SHORT));
    assert_eq!(failure("exec >&-; sleep 60", LONG).fault, Fault::Closed);
    assert_eq!(failure("yes | tr -d '\\n'", LONG).fault, Fault::OutputLimit);
    assert!(matches!(failure("sleep 60 & exit 1", LONG).fault, Fault::Crashed(_)));
}

#[test]
fn a_program_that_does_not_read_cannot_block_the_sender() {
    let message = json!({ "text": "x".repeat(2 << 20) });
    let mut deaf = greeted("sleep 60");
    assert_eq!(deaf.tell(&message, SHORT, &|| false).unwrap_err().fault, Fault::Hung(SHORT));
    assert_eq!(deaf.tell(&message, SHORT, &|| false).unwrap_err().fault, Fault::Closed);
}

#[test]
fn the_caller_can_give_up() {
    let failure = greeted("sleep 60").ask::<Value>(&json!({}), LONG, &|| true).unwrap_err();
    assert_eq!(failure.fault, Fault::Cancelled);
}
