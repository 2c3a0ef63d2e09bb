//! `view`, `completions` and `man`. `cargo xtask browser` tests the page in a browser.

use std::fs;

use crate::{stoker, stoker_in};

#[test]
fn a_page_keeps_a_logs_text_as_text() {
    let page = stoker("view --out -", "# </template><script>x</script>\nsummon 1 3 6").stdout;
    assert!(page.contains("&lt;/template&gt;&lt;script&gt;x"));
    assert_eq!((page.matches("<script").count(), page.matches("<template>").count()), (1, 2));
    assert!(!page.contains("://"));
}

#[test]
fn a_page_folds_the_loop() {
    let page = stoker("view examples/auchenai-loop.log --out -", "").stdout;
    assert_eq!(page.matches("<details>").count(), 1);
    assert!(page.contains("more rounds of this loop") && page.contains("player 1 wins"));
}

#[test]
fn a_counterexample_is_found_by_its_folder_or_its_log() {
    let root = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stoker_in(root.path(), arguments);
    let write = |name: &str, text: &str| fs::write(root.path().join(name), text).unwrap();
    assert!(run("view . --out a.html").stderr.contains("no min.in"));
    write("min.in", "2\nsummon 1 3 6\nattack 1 0\n");
    write("min.out", "0\n30\n1 6\n27\n0\n");
    write("min.actual", "0\n30\n1 3\n27\n");
    for (file, page) in [(".", "a.html"), ("min.in", "b.html")] {
        let ran = run(&format!("view {file} --out {page} --json"));
        assert!(ran.status == 0 && ran.stdout.contains("\"parts_at\": 2"), "{}", ran.stderr);
        let page = fs::read_to_string(root.path().join(page)).unwrap();
        for shown in ["1 <mark>6</mark>", "1 <mark>3</mark>", "no such line"] {
            assert!(page.contains(shown), "{shown}");
        }
    }

    write("a.html", "mine");
    assert_eq!(run("view min.in --out a.html").status, 2);
    assert_eq!(fs::read_to_string(root.path().join("a.html")).unwrap(), "mine");
    assert_eq!(run("view min.in --out a.html --force").status, 0);
}

#[cfg(unix)]
#[test]
fn a_counterexample_shows_what_the_judge_saw() {
    let root = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stoker_in(root.path(), arguments);
    fs::write(root.path().join("empty.in"), "0\n").unwrap();
    let page_of = |flags: &str, script: &str| {
        fs::write(root.path().join("program.sh"), script).unwrap();
        let ran =
            run(&format!("stress --input empty.in --out bug --force {flags} -- sh program.sh"));
        assert!(ran.stdout.contains("min.verdict"), "{}", ran.stderr);
        run("view bug --out -").stdout
    };

    let page = page_of("", r"printf '0 30 0 30 0'; echo '<b>oops</b>' >&2; exit 3");
    for shown in ["RE (runtime error)", "right answer", "exit status: 3", "&lt;b&gt;oops"] {
        assert!(page.contains(shown), "{shown}");
    }
    assert!(!page.contains("class=\"differs\""));

    let page = page_of("--exact", r"printf '0\n30 \n0\n30\n0\n'");
    for shown in ["WA (wrong answer)", "white space only", "Line 2 differs", "<mark>30␣</mark>"] {
        assert!(page.contains(shown), "{shown}");
    }
    assert_eq!(page.matches("class=\"differs\"").count(), 1);

    let verdict = root.path().join("bug/min.verdict");
    let saved = fs::read_to_string(&verdict).unwrap();
    for name in ["min.in", "min.out", "min.actual", "min.verdict"] {
        assert!(run(&format!("view bug --out bug/{name} --force")).stderr.contains("is an input"));
    }
    for (text, cause) in [(r#"{"format": 2}"#, "it has format 2"), (&saved[..20], "min.verdict")] {
        fs::write(&verdict, text).unwrap();
        let ran = run("view bug --out -");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }

    // As release 0.1 left it.
    fs::remove_file(verdict).unwrap();
    let page = run("view bug --out -").stdout;
    assert!(page.contains("No verdict was saved") && page.contains("<mark>30␣</mark>"));
    fs::copy(root.path().join("bug/min.out"), root.path().join("bug/min.actual")).unwrap();
    let page = run("view bug --out -").stdout;
    assert!(page.contains("<h3>The program printed the right answer</h3>"));

    fs::create_dir(root.path().join("taken")).unwrap();
    fs::write(root.path().join("taken/min.verdict"), "mine").unwrap();
    let ran = run("stress --out taken -- true");
    assert!(ran.status == 2 && ran.stderr.contains("min.verdict"), "{}", ran.stderr);
}

#[test]
fn a_page_names_no_folder() {
    let page = stoker("view examples/auchenai-loop.log --out -", "").stdout;
    assert!(page.contains("<title>auchenai-loop.log · Stoker") && !page.contains("examples"));
}

#[test]
fn a_bad_or_long_log_gets_no_page() {
    for (log, cause) in [
        ("end\nattack 1 0\n".into(), "line 2: the attacker"),
        ("rules classic; player 1 mage; player 2 mage; begin\npick 1".into(), "line 2: illegal"),
        ("end\n".repeat(5001), "at most 5,000 operations"),
        (" ".repeat((4 << 20) + 1), "at most 4 MiB"),
    ] {
        let ran = stoker("view --out -", &log);
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn completions_and_the_man_page_cover_every_command() {
    let help = stoker("--help", "").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"view"));

    let (manual, script) = (stoker("man", "").stdout, stoker("completions fish", "").stdout);
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(manual.contains(&format!(".SS \"stoker {command}\"")), "{command}");
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
    }
    assert!(manual.is_ascii() && manual.contains(r"\-\-max\-ops"));
    assert!(stoker("completions bash", "").stdout.contains("--max-ops"));
    assert_eq!(stoker("completions nonesuch", "").status, 2);
}
