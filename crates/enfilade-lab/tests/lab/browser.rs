//! Opens a page in headless Chromium, which is `chromium` on the path or else what `CHROMIUM` names.

use std::process::Command;

use serde_json::Value;

const WATCH: &str = "<script>
const faults = [];
addEventListener('error', event => faults.push(event.message));
addEventListener('unhandledrejection', event => faults.push(String(event.reason)));
addEventListener('securitypolicyviolation', event => faults.push('fetched ' + event.blockedURI));
window.alert = () => faults.push('alert was called');
</script>";

/// The answer replaces the document, with nothing in it that HTML would escape.
const ASK: &str = r"<script>
addEventListener('load', async () => {
    const all = selector => [...document.querySelectorAll(selector)];
    const texts = selector => all(selector).map(element => element.textContent.trim().replace(/\s+/g, ' '));
    const answer = await (async () => { QUESTION })().catch(error => void faults.push(String(error)));
    const escaped = char => '\\u' + char.charCodeAt(0).toString(16).padStart(4, '0');
    document.documentElement.textContent = JSON.stringify({ answer, faults }).replace(/[<>&\u00a0]/g, escaped);
});
</script>";

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --window-size=1200,900 --virtual-time-budget=10000 --dump-dom";

/// Loads a page and gives what `question`, the body of an async JavaScript function, returns. It may call
/// `all(selector)` and `texts(selector)`. A script error, an alert or a fetch fails the test.
#[track_caller]
pub fn ask(page: &str, question: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    let watched = page.replacen("<title>", &format!("{WATCH}<title>"), 1);
    std::fs::write(&file, watched + &ASK.replace("QUESTION", question)).unwrap();
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", folder.path().join("user").display()));
    // Chromium has no sandbox for root, and will not start until that is acknowledged.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&file.metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let output = chromium.arg(&file).output().expect("Chromium should be installed");
    let shown = String::from_utf8_lossy(&output.stdout);
    let reply = shown.find("{\"").zip(shown.rfind('}')).and_then(|(from, to)| shown[from..=to].parse::<Value>().ok());
    let mut reply = reply.unwrap_or_else(|| panic!("no answer: {}\n{shown}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(reply["faults"], Value::Array(Vec::new()));
    reply["answer"].take()
}
