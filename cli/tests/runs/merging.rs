use crate::desk::{Desk, refusal, text};

#[test]
fn reports_merge_however_they_were_saved_and_joined() {
    let desk = Desk::new();
    let whole = desk.run("play --games 8");
    let marked = [1, 2].map(|index| {
        format!("\u{feff}{}", desk.run(&format!("play --games 8 --json --shard {index}/2")))
    });
    let joined = marked.concat().replace('\n', "\r\n");
    let wide =
        |order: fn(u16) -> [u8; 2]| joined.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [joined.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        desk.write("joined", bytes);
        assert_eq!(desk.run("merge joined"), whole);
    }
    desk.write("newer", joined.replace(env!("CARGO_PKG_VERSION"), "99.0.0"));
    assert!(refusal(&mut desk.stoker("merge newer")).contains("written by stoker 99.0.0"));
}

#[cfg(target_os = "linux")]
#[test]
fn many_large_shards_take_the_memory_of_one() {
    let desk = Desk::new();
    let shard =
        |index| desk.run(&format!("play --decks all all --games 2 --json --shard {index}/40"));
    // All the games fall to the last shard.
    let idle = shard(1);
    let others = (1..40).map(|index| idle.replace("\"1/40\"", &format!("\"{index}/40\"")));
    desk.write("all", others.chain([shard(40)]).collect::<String>());
    assert!(desk.path("all").metadata().unwrap().len() > 16 << 20);
    let output = desk.stoker_after("ulimit -d 32768", "merge all").output().unwrap();
    assert!(text(&output.stdout).starts_with("42 decks"), "{output:?}");
}
