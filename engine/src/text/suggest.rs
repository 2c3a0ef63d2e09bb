//! Suggestions for misspelt words.

/// Longer input is no misspelling, and comparing it would take long.
const LONGEST: usize = 64;

/// The candidate that is fewest edits away from `word`, ignoring case. The first wins a tie.
///
/// A shared beginning counts in a candidate's favour, so `sum` suggests `summon` and not `end`.
/// The result is `None` only when there are no candidates.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let word: String = word.chars().take(LONGEST).flat_map(char::to_lowercase).collect();
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = candidate.as_ref().to_lowercase();
        let shared = word.chars().zip(candidate.chars()).take_while(|(a, b)| a == b).count();
        2 * strsim::osa_distance(&word, &candidate) as isize - shared as isize
    })
}

/// The candidate that `name` probably stands for, whatever its case and punctuation: the one that
/// is a few slips away, or else the only one that has all its words in a row.
pub fn similar<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let words = spaced_words(name);
    let letters = words.replace(' ', "");
    let slips = match letters.chars().count() {
        ..3 => return None,
        length => (length / 4).clamp(1, 3),
    };
    let (mut misspelt, mut longer) = (Vec::new(), Vec::new());
    for candidate in candidates {
        let its_words = spaced_words(candidate.as_ref());
        let distance = strsim::osa_distance(&letters, &its_words.replace(' ', ""));
        if distance <= slips {
            misspelt.push((distance, candidate));
        } else if its_words.contains(&words) {
            longer.push(candidate);
        }
    }
    let closest = misspelt.into_iter().min_by_key(|&(distance, _)| distance);
    closest.map(|(_, candidate)| candidate).or_else(|| longer.pop().filter(|_| longer.is_empty()))
}

/// In lower case, with a space on either side of each word.
fn spaced_words(name: &str) -> String {
    let name: String = name.chars().take(LONGEST).filter(|&c| c != '\'').collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
}
