//! A browser and a `stoker`, with the assertions that the checks share.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use xshell::{Shell, cmd};

use super::chromium::Chromium;

pub struct Bench<'a> {
    pub shell: &'a Shell,
    pub stoker: PathBuf,
    pub folder: &'a Path,
    pub browser: Chromium,
    pub pages: u32,
}

impl Bench<'_> {
    /// Saves a log, makes its page, and opens that.
    pub fn view(&mut self, name: &str, log: &str, width: u32) -> anyhow::Result<()> {
        self.page_by("view", name, log, width)
    }

    /// The same with another command that writes a page.
    pub fn page_by(
        &mut self,
        command: &str,
        name: &str,
        log: &str,
        width: u32,
    ) -> anyhow::Result<()> {
        self.pages += 1;
        let (file, page) =
            (self.folder.join(name), self.folder.join(format!("{}.html", self.pages)));
        fs::write(&file, log)?;
        let stoker = &self.stoker;
        cmd!(self.shell, "{stoker} {command} {file} --out {page} --json").read()?;
        self.browser.open(&page, width)
    }

    pub fn shows(&mut self, selector: &str, wanted: &str) -> anyhow::Result<()> {
        let text = self.browser.text(selector)?;
        ensure!(text.contains(wanted), "{selector} shows {text:?}, without {wanted:?}");
        Ok(())
    }

    pub fn count(&mut self, selector: &str) -> anyhow::Result<u64> {
        let count =
            self.browser.evaluate(&format!("document.querySelectorAll({selector:?}).length"));
        count?.as_u64().context("not a count")
    }

    pub fn is_at(&mut self, step: u32) -> anyhow::Result<()> {
        let slider = self.browser.evaluate("document.getElementById('slider').valueAsNumber")?;
        let shown = [self.browser.text("#step")?, self.browser.text("[aria-current] span")?];
        let agree = slider == step && shown.iter().all(|text| *text == step.to_string());
        ensure!(agree, "wanted step {step}; the slider has {slider}, counter and list {shown:?}");
        Ok(())
    }

    /// Fails unless all that matches lies within the window, with nothing over its middle.
    pub fn in_view(&mut self, selector: &str) -> anyhow::Result<()> {
        let seen = self.browser.evaluate(&format!(
            "[...document.querySelectorAll({selector:?})].map((part) => {{
                const {{ left, top, right, bottom }} = part.getClientRects()[0];
                const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
                const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
                return inside && part.contains(middle);
            }})"
        ))?;
        let all =
            seen.as_array().is_some_and(|all| !all.is_empty() && all.iter().all(|it| it == true));
        ensure!(all, "{selector} is not in view: {seen}");
        Ok(())
    }

    /// The address may lag while the steps come fast.
    pub fn address_ends_in(&mut self, hash: &str) -> anyhow::Result<()> {
        for _ in 0..100 {
            if self.browser.evaluate("location.hash")? == hash {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        bail!("the address does not end in {hash}")
    }

    pub fn fits(&mut self) -> anyhow::Result<()> {
        // The board clips what overflows it, so its pieces are measured too.
        let excess = self.browser.evaluate(
            "Math.max(...[...document.querySelectorAll('html, nav, .board')]
                .map((part) => part.scrollWidth - part.clientWidth))",
        )?;
        ensure!(excess == 0, "the page is {excess} pixels too wide");
        Ok(())
    }
}
