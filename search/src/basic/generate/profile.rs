//! The kinds of log that can be asked for.

use strum::{Display, EnumString, VariantNames};

/// What a log dwells on. It prints and parses as its [`name`](Profile::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownProfile, parse_err_fn = UnknownProfile::new)]
#[non_exhaustive]
pub enum Profile {
    /// Each log draws its own weights, ranges and ending.
    #[default]
    Mixed,
    /// Both boards fill at once, and refill after each death.
    FullBoards,
    /// Many minions die.
    Deaths,
    /// The last operation leaves a hero at exactly 0.
    Lethal,
    /// Stats at the ends of their ranges, and hits that just kill or just fail to.
    Boundary,
    /// The random agent's play, which stops when a hero dies.
    Uniform,
}

/// A name that no [`Profile`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the profiles are {}", Profile::ALL.map(Profile::name).join(", "))]
pub struct UnknownProfile;

impl UnknownProfile {
    fn new(_name: &str) -> Self {
        Self
    }
}

impl Profile {
    /// Every profile.
    pub const ALL: [Profile; 6] = [
        Profile::Mixed,
        Profile::FullBoards,
        Profile::Deaths,
        Profile::Lethal,
        Profile::Boundary,
        Profile::Uniform,
    ];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        Self::VARIANTS[self as usize]
    }
}
