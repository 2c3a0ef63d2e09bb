use crate::{json, stoker, stoker_in};

#[test]
fn play_reports_the_same_however_it_is_played() {
    let play =
        |how| json(&format!("play --games 501 --attack 1..5 --health 1..8 --seed 4 {how}"), "");
    let report = play("");
    for how in ["--threads 1", "--threads 3 --no-simd", "--engine reference"] {
        assert_eq!(play(how), report, "{how}");
    }
    assert_eq!(report["games"], 501);
    let fields = "first_player_wins second_player_wins draws overflows mean_actions mean_turns \
                  mean_legal_moves score elo elo_error";
    assert!(fields.split(' ').all(|field| report[field].is_number()));
}

#[test]
fn games_that_cannot_end_are_counted() {
    assert_eq!(json("play --games 5 --attack 0..0", "")["overflows"], 5);
}

#[test]
fn played_games_replay() {
    let root = tempfile::tempdir().unwrap();
    let arguments = "play --agents greedy random --fixed-seats --games 2 --logs games";
    assert_eq!(stoker_in(root.path(), arguments).status, 0);
    assert!(stoker_in(root.path(), "run games/02.log").stdout.starts_with("1\n"));
}

#[test]
fn fuzz_is_repeatable_and_finds_nothing() {
    let report = json("fuzz --rules basic --cases 150 --threads 1", "");
    assert_eq!(json("fuzz --rules basic --cases 150 --threads 3", ""), report);
    assert_eq!([&report["cases"], &report["divergences"], &report["discarded"]], [150, 0, 0]);
    assert!(stoker("fuzz --rules basic --seconds 0.01", "").stdout.contains("no divergence"));
}

#[test]
fn bench_measures_the_workload() {
    let report = json("bench --rules basic --seconds 0.001 --threads 1", "");
    let rows = report["results"].as_array().unwrap();
    let scalar = rows.iter().find(|row| row["engine"] == "scalar").unwrap();
    assert!((scalar["mean_actions"].as_f64().unwrap() - 33.8).abs() < 0.3);
}

#[test]
fn bench_measures_the_classic_workloads() {
    let report = json("bench --rules classic --seconds 0.001 --threads 1", "");
    let mean = |workload: &str, engine: &str| {
        let mut rows = report["results"].as_array().unwrap().iter();
        let row = rows.find(|row| row["workload"] == workload && row["engine"] == engine);
        row.unwrap()["mean_actions"].as_f64().unwrap()
    };
    assert!((mean("classic-rollouts", "fast") - 90.4).abs() < 1.5);
    assert_eq!(mean("classic-mcts", "fast"), 1000.0);
    assert!(mean("classic-planner", "fast") > 20.0 && mean("classic-champion", "fast") < 500.0);
    assert!(mean("classic-archetypes", "fast") > 50.0 && mean("classic-lockstep", "both") > 20.0);
}
