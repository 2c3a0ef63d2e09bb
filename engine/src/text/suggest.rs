//! Suggestions for misspelt words.

/// The candidate that is fewest edits away from `word`, ignoring case. The first wins a tie.
///
/// A shared beginning counts in a candidate's favour, so `sum` suggests `summon` and not `end`.
/// The result is `None` only when there are no candidates.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    // Longer input is no misspelling, and comparing it would take long.
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = candidate.as_ref().to_lowercase();
        let shared = word.chars().zip(candidate.chars()).take_while(|(a, b)| a == b).count();
        2 * strsim::osa_distance(&word, &candidate) as isize - shared as isize
    })
}
