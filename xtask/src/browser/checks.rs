//! What only a browser can tell of the pages.

use std::fs;

use anyhow::{Context, ensure};
use serde_json::json;
use xshell::cmd;

use super::bench::Bench;

const LOOP: &str = include_str!("../../../cli/examples/auchenai-loop.log");
const DESKTOP: u32 = 1280;
const PHONE: u32 = 360;

type Test = fn(&mut Bench) -> anyhow::Result<()>;

pub const TESTS: &[(&str, Test)] = &[
    ("keys, buttons, the slider and the list all step", stepping),
    ("a move's changes are marked, and its loop is folded", marks_and_folds),
    ("comments, file names and a program's output stay text", hostile_text),
    ("a counterexample opens where expected and actual part", counterexample),
    ("a full board fits a phone", phone),
    ("the address follows the step, and opens at it", address),
    ("the keyboard reaches the cards' texts", card_texts),
    ("seven minions share a row at 1280 pixels, above a key", seven_minions),
    ("a phone shows the move in words at every step, however far it is scrolled", words_on_a_phone),
    ("a review's curve and notes follow the steps, and lead to them", review),
    ("the heat map keeps its names in view", heat_map),
    ("each of 1,000 steps builds few elements", long_log),
];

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

fn review(bench: &mut Bench) -> anyhow::Result<()> {
    let log = "rules classic; player 1 mage; health 6; deck wisp; player 2 warrior; hand fireball; \
               deck wisp; begin; end; power; end";
    for width in [DESKTOP, PHONE] {
        bench.page_by("review", "missed.log", log, width)?;
        bench.shows("#notes article:not([hidden])", "Turn 1, player 1")?;
        bench.browser.click("#curve .worst[data-step='1']")?;
        bench.is_at(1)?;
        bench.shows("#notes article:not([hidden]) .better", "play fireball on e0")?;
        bench.browser.press("End")?;
        bench.shows("#notes article:not([hidden])", "The log ends")?;
        ensure!(bench.count("#curve .now:last-child")? == 1, "the curve does not mark the end");
        bench.browser.click("#worst button")?;
        bench.is_at(1)?;
        bench.fits()?;
    }
    Ok(())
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
    bench.in_view(".story strong, .story > .events:last-child li:last-child")?;
    ensure!(!bench.browser.text(".story")?.contains("(health 15)"), "the loop is not folded");
    bench.browser.click("summary")?;
    bench.shows(".story", "(health 15)")
}

fn hostile_text(bench: &mut Bench) -> anyhow::Result<()> {
    const NAME: &str = "<img src=x onerror=window.ran=1>\"'&amp;";
    const TEXT: &str = "</template></script><script>window.ran=1</script><!--<img src=x>&lt;";
    let classic = "rules classic\nplayer 1 mage\nplayer 2 mage\nbegin\nend";
    fs::write(bench.folder.join(format!("{NAME}.actual")), TEXT)?;
    let verdict =
        json!({ "format": 1, "verdict": "RE", "exact": true, "exit": TEXT, "stderr": TEXT });
    fs::write(bench.folder.join(format!("{NAME}.verdict")), verdict.to_string())?;
    for log in ["end", classic] {
        bench.view(
            &format!("{NAME}.in"),
            &format!("{log} # {TEXT}{}\n", "x".repeat(500)),
            PHONE,
        )?;
        bench.shows("h1", NAME)?;
        bench.shows("blockquote", TEXT)?;
        bench.shows("table", TEXT)?;
        bench.shows("samp", TEXT)?;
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

fn address(bench: &mut Bench) -> anyhow::Result<()> {
    bench.view("loop.log", LOOP, DESKTOP)?;
    let visits = bench.browser.evaluate("history.length")?;
    for (key, hash) in [("End", "#10"), ("ArrowLeft", "#9")] {
        bench.browser.press(key)?;
        bench.address_ends_in(hash)?;
    }
    ensure!(bench.browser.evaluate("history.length")? == visits, "steps fill the history");
    bench.browser.reload()?;
    bench.is_at(9)?;
    bench.browser.evaluate("location.hash = '#99'")?;
    bench.address_ends_in("#10")?;
    bench.is_at(10)
}

fn card_texts(bench: &mut Bench) -> anyhow::Result<()> {
    let log =
        "rules classic; player 1 mage; hand fireball; player 2 mage; board leper-gnome; begin";
    bench.view("cards.log", log, DESKTOP)?;
    let mut read = String::new();
    for _ in 0..bench.count("button, input, .piece")? {
        bench.browser.press("Tab")?;
        if bench.count("#about:not([hidden])")? == 1 {
            read += &bench.browser.text("#about")?;
        }
    }
    let wanted = ["hits the target for 6", "Fireblast", "Deathrattle"];
    ensure!(wanted.iter().all(|text| read.contains(text)), "Tab showed only {read:?}");
    bench.browser.press("Escape")?;
    ensure!(bench.count("#about[hidden]")? == 1, "Escape leaves the text up");
    Ok(())
}

fn seven_minions(bench: &mut Bench) -> anyhow::Result<()> {
    let row = "stranglethorn-tiger senjin-shieldmasta alakir-the-windlord harvest-golem \
               southsea-deckhand spellbreaker auchenai-soulpriest";
    let log = format!(
        "rules classic; player 1 mage; hand fireball; board {row}; player 2 mage; board {row}; \
         begin; play fireball on e4"
    );
    bench.view("seven.log", &log, DESKTOP)?;
    // A dead minion stands beside the seven at the second step.
    for minions in [14, 15] {
        let rows = bench.browser.evaluate(
            "new Set([...document.querySelectorAll('.minion')].map((it) => it.offsetTop)).size",
        )?;
        ensure!(bench.count(".minion")? == minions && rows == 2, "the minions take {rows} rows");
        bench.in_view(".minion, #key")?;
        bench.browser.press("End")?;
    }
    Ok(())
}

fn words_on_a_phone(bench: &mut Bench) -> anyhow::Result<()> {
    let stoker = &bench.stoker;
    let log = cmd!(bench.shell, "{stoker} gen --rules classic --ops 60").ignore_stderr().read()?;
    bench.view("game.log", &log, PHONE)?;
    for step in 1..bench.count("#moves li")? {
        bench.browser.press("ArrowRight")?;
        bench.browser.evaluate(&format!("scrollTo(0, {})", step % 2 * 10_000))?;
        bench.in_view("h2, .words, #next").with_context(|| format!("step {step}"))?;
    }
    Ok(())
}

fn heat_map(bench: &mut Bench) -> anyhow::Result<()> {
    let (stoker, page) = (&bench.stoker, bench.folder.join("map.html"));
    cmd!(bench.shell, "{stoker} play --decks all --games 2 --heat-map {page}")
        .ignore_stderr()
        .read()?;
    bench.browser.open(&page, PHONE)?;
    let scrolled = bench.browser.evaluate(
        "(() => {
            const map = document.querySelector('main');
            map.scrollTo(map.scrollWidth, map.scrollHeight);
            return map.scrollLeft > 0 && map.scrollTop > 0;
        })()",
    )?;
    ensure!(scrolled == true, "the map is too small to scroll both ways");
    bench.in_view("thead th:nth-last-child(2), tbody tr:last-child th")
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
    bench.address_ends_in("#1000")?;
    let (most, mean) = (walk[0].as_u64().unwrap_or(0), walk[1].as_f64().unwrap_or(0.0));
    println!("a step builds at most {most} elements, and takes {mean:.1} ms with its layout");
    ensure!((1..300).contains(&most), "a step built {most} elements");
    Ok(())
}
