//! `cargo xtask browser`.

mod chromium;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use chromium::Chromium;

const PAGE_SOURCE: &str = "cli/src/commands/view/page";
const TYPESCRIPT: &str = "typescript@5.9.3";
const BIOME: &str = "@biomejs/biome@2.6.11";
const LOOP: &str = include_str!("../../../cli/examples/auchenai-loop.log");
const DESKTOP: u32 = 1366;
const PHONE: u32 = 360;

/// Lint the replay page's script and style, and test the page in headless Chromium
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The browser's program
    #[arg(long, default_value = "chromium")]
    chromium: PathBuf,
}

type Test = fn(&mut Bench) -> anyhow::Result<()>;

const TESTS: [(&str, Test); 6] = [
    ("keys, buttons, the slider and the list all step", stepping),
    ("a move's changes are marked, and its loop is folded", marks_and_folds),
    ("comments, file names and a program's output stay text", hostile_text),
    ("a counterexample opens where expected and actual part", counterexample),
    ("a full board fits a phone", phone),
    ("each of 1,000 steps builds few elements", long_log),
];

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    lint(shell)?;
    cmd!(shell, "cargo build --locked").run()?;
    let stoker = crate::install::target_dir(shell)?.join("debug/stoker");
    let folder = tempfile::tempdir()?;
    let browser = Chromium::start(&args.chromium, &folder.path().join("profile"))?;
    let mut bench = Bench { shell, stoker, folder: folder.path(), browser, pages: 0 };
    for (name, test) in TESTS {
        test(&mut bench).and_then(|()| bench.browser.check_quiet()).context(name)?;
        println!("ok: {name}");
    }
    Ok(())
}

/// `npx` keeps the tools in its own cache, outside the tree.
fn lint(shell: &Shell) -> anyhow::Result<()> {
    let script = format!("{PAGE_SOURCE}/page.js");
    cmd!(shell, "npx --yes --package {TYPESCRIPT} tsc --noEmit --allowJs --checkJs --strict")
        .args(["--target", "es2022", &script])
        .run()?;
    cmd!(shell, "npx --yes {BIOME} ci --error-on-warnings --indent-style=space --line-width=100")
        .args(["--colors=off", PAGE_SOURCE])
        .run()?;
    Ok(())
}

struct Bench<'a> {
    shell: &'a Shell,
    stoker: PathBuf,
    folder: &'a Path,
    browser: Chromium,
    pages: u32,
}

impl Bench<'_> {
    /// Saves a log, makes its page, and opens that.
    fn view(&mut self, name: &str, log: &str, width: u32) -> anyhow::Result<()> {
        self.pages += 1;
        let (file, page) =
            (self.folder.join(name), self.folder.join(format!("{}.html", self.pages)));
        fs::write(&file, log)?;
        let stoker = &self.stoker;
        cmd!(self.shell, "{stoker} view {file} --out {page} --json").read()?;
        self.browser.open(&page, width)
    }

    fn shows(&mut self, selector: &str, wanted: &str) -> anyhow::Result<()> {
        let text = self.browser.text(selector)?;
        ensure!(text.contains(wanted), "{selector} shows {text:?}, without {wanted:?}");
        Ok(())
    }

    fn count(&mut self, selector: &str) -> anyhow::Result<u64> {
        let count =
            self.browser.evaluate(&format!("document.querySelectorAll({selector:?}).length"));
        count?.as_u64().context("not a count")
    }

    fn is_at(&mut self, step: u32) -> anyhow::Result<()> {
        let slider = self.browser.evaluate("document.getElementById('slider').valueAsNumber")?;
        let shown = [self.browser.text("#step")?, self.browser.text("[aria-current] span")?];
        let agree = slider == step && shown.iter().all(|text| *text == step.to_string());
        ensure!(agree, "wanted step {step}; the slider has {slider}, counter and list {shown:?}");
        Ok(())
    }

    fn fits(&mut self) -> anyhow::Result<()> {
        // The board clips what overflows it, so its pieces are measured too.
        let excess = self.browser.evaluate(
            "Math.max(...[...document.querySelectorAll('html, nav, .board')]
                .map((part) => part.scrollWidth - part.clientWidth))",
        )?;
        ensure!(excess == 0, "the page is {excess} pixels too wide");
        Ok(())
    }
}

fn stepping(bench: &mut Bench) -> anyhow::Result<()> {
    bench.view("loop.log", LOOP, DESKTOP)?;
    bench.is_at(0)?;
    for (key, step) in [("ArrowLeft", 0), ("ArrowRight", 1), ("End", 10), ("ArrowRight", 10)] {
        bench.browser.press(key)?;
        bench.is_at(step)?;
    }
    for (control, step) in [
        ("#back", 9),
        ("#first", 0),
        ("#next", 1),
        ("#last", 10),
        ("#moves [data-step='3']", 3),
        ("#slider", 5),
    ] {
        bench.browser.click(control)?;
        bench.is_at(step)?;
    }
    // The slider has the focus now, and must not add a step of its own.
    bench.browser.press("ArrowLeft")?;
    bench.is_at(4)?;
    bench.shows("h2", "play mistress-of-pain")?;
    bench.browser.press("Home")?;
    bench.is_at(0)
}

fn marks_and_folds(bench: &mut Bench) -> anyhow::Result<()> {
    bench.view("loop.log", LOOP, DESKTOP)?;
    bench.browser.click("#moves [data-step='4']")?;
    bench.shows(".minion[data-mark=new]", "Mistress of Pain")?;
    bench.shows(".card[data-mark=gone]", "Mistress of Pain")?;
    bench.browser.click(".minion")?;
    bench.shows("#about", "healing into damage")?;

    bench.browser.press("End")?;
    bench.shows("[data-player='2'] .hero[data-mark=changed]", "-31")?;
    bench.shows(".story", "(health -1) because of")?;
    ensure!(!bench.browser.text(".story")?.contains("(health 15)"), "the loop is not folded");
    bench.browser.click("summary")?;
    bench.shows(".story", "(health 15)")
}

fn hostile_text(bench: &mut Bench) -> anyhow::Result<()> {
    const NAME: &str = "<img src=x onerror=window.ran=1>\"'&amp;";
    const TEXT: &str = "</template></script><script>window.ran=1</script><!--<img src=x>&lt;";
    let classic = "rules classic\nplayer 1 mage\nplayer 2 mage\nbegin\nend";
    fs::write(bench.folder.join(format!("{NAME}.actual")), TEXT)?;
    for log in ["end", classic] {
        bench.view(
            &format!("{NAME}.in"),
            &format!("{log} # {TEXT}{}\n", "x".repeat(500)),
            PHONE,
        )?;
        bench.shows("h1", NAME)?;
        bench.shows("blockquote", TEXT)?;
        bench.shows("table", TEXT)?;
        ensure!(bench.browser.evaluate("window.ran")?.is_null(), "the log's script ran");
        ensure!(bench.count("img, script")? == 1, "the log's text became markup");
        bench.fits()?;
        bench.browser.check_quiet()?;
    }
    Ok(())
}

fn counterexample(bench: &mut Bench) -> anyhow::Result<()> {
    bench.view("wrong.log", &LOOP.replace("expect 1 health 29", "expect 1 health 27"), DESKTOP)?;
    bench.is_at(9)?;
    bench.shows(".expected mark", "27")?;
    bench.shows(".actual mark", "29")?;
    bench.browser.press("Home")?;
    ensure!(bench.count(".comparison")? == 0, "the comparison shows at another step");
    bench.browser.click("#parting")?;
    bench.is_at(9)
}

fn phone(bench: &mut Bench) -> anyhow::Result<()> {
    let side = format!(
        "armor 999\nweapon gladiators-longbow\n\
         secrets ice-block ice-barrier snipe\nhand{}\nboard{}",
        " elite-tauren-chieftain".repeat(10),
        " alakir-the-windlord:attack=30000:max-health=30000:frozen".repeat(7)
    );
    let log = format!("rules classic\nplayer 1 druid\n{side}\nplayer 2 druid\n{side}\nbegin\n");
    bench.view("full.log", &log, PHONE)?;
    ensure!(bench.count(".minion")? == 14, "a minion is missing");
    bench.fits()
}

/// Tests the cause of lag, the number of elements that a step builds, and only reports the time.
fn long_log(bench: &mut Bench) -> anyhow::Result<()> {
    let stoker = &bench.stoker;
    let log = cmd!(bench.shell, "{stoker} gen --ops 1000").ignore_stderr().read()?;
    bench.view("long.in", &log, DESKTOP)?;
    let walk = bench.browser.evaluate(
        "(() => {
            const watcher = new MutationObserver(() => {});
            watcher.observe(document.body, { childList: true, subtree: true });
            const start = performance.now();
            let most = 0;
            for (let step = 0; step < 1000; step++) {
                document.getElementById('next').click();
                const added = watcher.takeRecords().flatMap((record) => [...record.addedNodes]);
                const sizes = added.map((node) => node.querySelectorAll?.('*').length ?? 0);
                most = Math.max(most, sizes.reduce((sum, size) => sum + size, 0));
            }
            return [most, (performance.now() - start) / 1000];
        })()",
    )?;
    bench.is_at(1000)?;
    let (most, mean) = (walk[0].as_u64().unwrap_or(0), walk[1].as_f64().unwrap_or(0.0));
    println!("a step builds at most {most} elements, and takes {mean:.1} ms with its layout");
    ensure!((1..300).contains(&most), "a step built {most} elements");
    Ok(())
}
