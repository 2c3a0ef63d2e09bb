//! Drives headless Chromium through its DevTools protocol, over pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};

/// Chromium speaks on descriptors 3 and 4, and refuses to run as root with its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox
exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync";

/// A browser with one tab.
pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    /// What the browser has reported unasked since the page was opened.
    events: Vec<Value>,
}

impl Chromium {
    pub fn start(program: &Path, profile: &Path) -> anyhow::Result<Chromium> {
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH]).arg(program).args(FLAGS.split_whitespace());
        command.arg(format!("--user-data-dir={}", profile.display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().context("no pipe")?);
        let mut browser = Chromium { process, replies, session: None, calls: 0, events: vec![] };

        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let tab = tab.with_context(|| format!("cannot start {}", program.display()))?;
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)?["sessionId"].take());
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}))?;
        }
        Ok(browser)
    }

    pub fn open(&mut self, page: &Path, width: u32) -> anyhow::Result<()> {
        let screen =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen)?;
        self.load("Page.navigate", json!({ "url": format!("file://{}", page.display()) }))
    }

    pub fn reload(&mut self) -> anyhow::Result<()> {
        self.load("Page.reload", json!({}))
    }

    fn load(&mut self, method: &str, params: Value) -> anyhow::Result<()> {
        self.events.clear();
        self.call(method, params)?;
        while self.reported("Page.loadEventFired").next().is_none() {
            let event = self.receive()?;
            self.events.push(event);
        }
        Ok(())
    }

    /// Fails if the page has thrown, logged an error or asked for anything but itself.
    pub fn check_quiet(&self) -> anyhow::Result<()> {
        let mut faults = (self.reported("Runtime.exceptionThrown"))
            .chain(self.reported("Log.entryAdded"))
            .chain(self.reported("Network.requestWillBeSent").skip(1));
        faults.next().map_or(Ok(()), |fault| bail!("the browser reports {fault}"))
    }

    /// The value of a JavaScript expression.
    pub fn evaluate(&mut self, expression: &str) -> anyhow::Result<Value> {
        let request = json!({ "expression": expression, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", request)?;
        ensure!(reply["exceptionDetails"].is_null(), "{expression} throws {}", reply["result"]);
        Ok(reply["result"]["value"].take())
    }

    /// The text that an element shows.
    pub fn text(&mut self, selector: &str) -> anyhow::Result<String> {
        let text = self.evaluate(&format!("document.querySelector({selector:?}).innerText"))?;
        Ok(text.as_str().unwrap_or_default().into())
    }

    /// Presses a key that types nothing.
    pub fn press(&mut self, key: &str) -> anyhow::Result<()> {
        let codes = [
            ("Tab", 9),
            ("Escape", 27),
            ("End", 35),
            ("Home", 36),
            ("ArrowLeft", 37),
            ("ArrowRight", 39),
        ];
        let (_, code) = codes.iter().find(|(name, _)| *name == key).context("unknown key")?;
        ["rawKeyDown", "keyUp"].into_iter().try_for_each(|phase| {
            let event = json!({ "type": phase, "key": key, "windowsVirtualKeyCode": code });
            self.call("Input.dispatchKeyEvent", event).map(drop)
        })
    }

    /// Clicks the middle of an element with the mouse.
    pub fn click(&mut self, selector: &str) -> anyhow::Result<()> {
        let element = format!("document.querySelector({selector:?})");
        self.evaluate(&format!("{element}.scrollIntoView({{ block: 'center' }})"))?;
        let area = self.evaluate(&format!("{element}.getBoundingClientRect().toJSON()"))?;
        let middle =
            |low: &str, high: &str| Some(area[low].as_f64()?.midpoint(area[high].as_f64()?));
        let (x, y) = (middle("left", "right"), middle("top", "bottom"));
        ["mousePressed", "mouseReleased"].into_iter().try_for_each(|phase| {
            let event = json!({ "type": phase, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event).map(drop)
        })
    }

    fn reported(&self, method: &str) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| event["method"] == method)
    }

    fn call(&mut self, method: &str, params: Value) -> anyhow::Result<Value> {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let pipe = self.process.stdin.as_mut().context("no pipe")?;
        pipe.write_all(format!("{request}\0").as_bytes())?;
        loop {
            let mut message = self.receive()?;
            if message["id"] == self.calls {
                ensure!(message["error"].is_null(), "{method}: {}", message["error"]);
                return Ok(message["result"].take());
            }
            self.events.push(message);
        }
    }

    fn receive(&mut self) -> anyhow::Result<Value> {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message)?;
        ensure!(message.pop() == Some(0), "the browser has exited");
        Ok(serde_json::from_slice(&message)?)
    }
}

impl Drop for Chromium {
    /// Chromium quits when its pipe closes, and waiting closes it.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
