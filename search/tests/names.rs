//! The names by which the command line and stored reports know each choice.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use stoker_search::classic::hunt::Goal;
use stoker_search::classic::oracle::Strategy;
use stoker_search::{basic, classic};

fn check<T>(all: &[T], names: &str, refusal: &str)
where
    T: Copy + Debug + Display + PartialEq + FromStr<Err: Display>,
{
    assert_eq!(all.iter().map(T::to_string).collect::<Vec<_>>().join(" "), names);
    for (&value, name) in all.iter().zip(names.split(' ')) {
        assert_eq!(name.parse().ok(), Some(value));
        assert_eq!(format!("{value:>12}"), format!("{name:>12}"));
        let error = name.to_uppercase().parse::<T>().unwrap_err().to_string();
        assert!(error.starts_with(refusal), "{error}");
    }
}

#[test]
fn names_print_and_parse() {
    let names = "mixed full-boards deaths lethal boundary uniform";
    check(&basic::generate::Profile::ALL, names, "the profiles are mixed, full-boards,");
    check(&classic::generate::Profile::ALL, "game uniform set-up dense", "the profiles of the");
    check(&Strategy::ALL, "uniform built-in themed dense extreme marathon", "the strategies are");
    check(Goal::ALL, "loop suicide otk", "the goals are loop, suicide and otk");
    assert_eq!("setup".parse(), Ok(classic::generate::Profile::SetUp));
}
