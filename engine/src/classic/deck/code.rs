//! Deck codes: base64 over a run of varints.

use std::io::Read as _;

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{Deck, DeckError, MAX_BYTES};
use crate::classic::{CardId, Class, Format};

const VERSION: u32 = 1;
const WILD: u32 = 1;
const CLASSIC: u32 = 3;
const TWIST: u32 = 4;

/// Chat programs and shells lose the padding.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

impl Deck {
    /// Whether a word starts as every deck code does. No card or built-in deck is named so.
    pub fn looks_like_code(word: &str) -> bool {
        word.trim_start().starts_with("AAE")
    }

    /// Reads a deck code as a `classic` deck, whichever of the game's formats it states, and with
    /// any printing of each card. White space is skipped.
    ///
    /// # Errors
    ///
    /// The code is damaged, has a card outside the pool, or its deck is illegal.
    pub fn from_code(code: &str) -> Result<Deck, DeckError> {
        Deck::from_code_in(Format::classic(), code)
    }

    /// As [`from_code`](Deck::from_code), with the cards and numbers of any format.
    ///
    /// # Errors
    ///
    /// As for [`from_code`](Deck::from_code).
    pub fn from_code_in(format: &Format, code: &str) -> Result<Deck, DeckError> {
        let bytes = decode_base64(code)?;
        let mut rest = &bytes[..];
        let mut read = || read_number(&mut rest);
        if read()? != 0 || read()? != VERSION {
            return Err(DeckError::BadCode("codes start with `AAE`"));
        }
        if !(WILD..=TWIST).contains(&read()?) {
            return Err(DeckError::BadCode("its format is unknown"));
        }
        if read()? != 1 {
            return Err(DeckError::BadCode("it must name one hero"));
        }
        let hero = read()?;

        // Nothing is reserved for a list's stated length: a false one runs out of bytes.
        let mut numbers = Vec::new();
        for copies in [Some(1), Some(2), None] {
            for _ in 0..read()? {
                numbers.push((read()?, copies.map_or_else(&mut read, Ok)?));
            }
        }
        let counts = numbers.into_iter().map(|(number, count)| Ok((card(format, number)?, count)));
        let counts = counts.collect::<Result<Vec<_>, DeckError>>()?;
        match rest {
            // No sideboard, or three empty lists of its cards.
            [] | [0] | [1, 0, 0, 0] => {}
            [1, ..] => return Err(DeckError::BadCode("no Classic deck has a sideboard")),
            _ => return Err(DeckError::BadCode("it goes on after its last card")),
        }
        let class = Class::PLAYABLE.into_iter().find(|&class| hero_number(class) == hero);
        Deck::from_counts(format, class, counts.into_iter())
    }

    /// Its [deck code](Deck::try_code), or an empty string if it has none. Every deck of a
    /// built-in format has one.
    pub fn code(&self) -> String {
        self.try_code().unwrap_or_default()
    }

    /// Its deck code. A `classic` deck is written in the game's Classic format, unless it holds
    /// Mistress of Pain, who was never part of that. Any other is written as Wild, with the cards'
    /// original numbers. `None` if a card from a pack has no number.
    pub fn try_code(&self) -> Option<String> {
        let is_classic = self.format.stated_name().is_none();
        let wild = !is_classic || self.cards.contains(&CardId::MistressOfPain);
        let number = |card: CardId| match self.format.card(card).text.deck_codes[..] {
            // Every later printing has a higher number.
            ref numbers if !is_classic => numbers.iter().min().copied(),
            [_, original, ..] if wild => Some(original),
            ref numbers => numbers.first().copied(),
        };
        let format = if wild { WILD } else { CLASSIC };
        let mut values = vec![0, VERSION, format, 1, hero_number(self.class)];
        for copies in [1, 2] {
            let held = self.counts().into_iter().filter(|&(_, count)| count == copies);
            let mut numbers: Vec<u32> =
                held.map(|(card, _)| number(card)).collect::<Option<_>>()?;
            numbers.sort_unstable();
            values.push(numbers.len() as u32);
            values.append(&mut numbers);
        }
        // No card is held more often. Only the game's later codes say that there is no sideboard.
        values.push(0);
        values.extend(is_classic.then_some(0));

        let mut bytes = Vec::new();
        for value in values {
            leb128::write::unsigned(&mut bytes, value.into()).expect("a vector takes any write");
        }
        Some(BASE64.encode(bytes))
    }
}

fn decode_base64(code: &str) -> Result<Vec<u8>, DeckError> {
    if code.len() > MAX_BYTES {
        return Err(DeckError::TooLarge);
    }
    let code: String = code.split_whitespace().collect();
    BASE64.decode(code.trim_end_matches('=')).map_err(|error| match error {
        base64::DecodeError::InvalidLength(_) => DeckError::TruncatedCode,
        _ => DeckError::BadCode("codes have only letters, digits, `+`, `/` and a final `=`"),
    })
}

fn read_number(bytes: &mut &[u8]) -> Result<u32, DeckError> {
    const TOO_LARGE: DeckError = DeckError::BadCode("it holds a number that is too large");
    // The longest that a `u32` takes. Without a bound, a run of high bytes would seem cut short.
    let mut window = bytes.take(5);
    match leb128::read::unsigned(&mut window) {
        Ok(number) => number.try_into().map_err(|_| TOO_LARGE),
        Err(_) if window.limit() == 0 => Err(TOO_LARGE),
        Err(_) => Err(DeckError::TruncatedCode),
    }
}

fn card(format: &Format, number: u32) -> Result<CardId, DeckError> {
    let find = |format: &Format| {
        let mut cards = format.cards().iter().copied();
        cards.find(|&card| format.card(card).text.deck_codes.contains(&number))
    };
    find(format).ok_or_else(|| {
        let elsewhere = Format::built_in_names().filter_map(Format::built_in).find_map(find);
        let elsewhere = elsewhere.filter(|&card| !format.contains(card));
        elsewhere.map_or(DeckError::UnknownNumber(number), DeckError::OtherFormat)
    })
}

fn hero_number(class: Class) -> u32 {
    match class {
        Class::Druid => 274,
        Class::Hunter => 31,
        Class::Mage => 637,
        Class::Paladin => 671,
        Class::Priest => 813,
        Class::Rogue => 930,
        Class::Shaman => 1066,
        Class::Warlock => 893,
        Class::Warrior => 7,
        Class::Neutral => 0,
    }
}
