//! Makes up a pack whose cards name each other, and has it read as a user's would be.

use stoker_engine::Rng;
use stoker_engine::classic::{CardId, Definition, Format, Kind};

use super::expand::{self, Alternative, Habits, Writer};
use super::shrink::shrink_pack;
use crate::classic::oracle::Finding;
use crate::classic::panics::caught;

/// The sort of each card that a pack adds, as `grammar.txt` calls them.
const ADDED: [(&str, usize); 6] =
    [("minion", 10), ("spell", 4), ("secret", 2), ("weapon", 2), ("power", 1), ("hero", 1)];
/// After it comes one line for each card, so the line of an error tells the card.
const HEAD: &str = "pack = 1\n[cards]\n";
/// Far more than a pack needs, unless the validator has come to refuse what is always written.
const MOST_REFUSALS: usize = 200;

struct Slot {
    slug: String,
    name: String,
    sort: &'static str,
    /// Its line in `corners.txt`, unless it may be any card of its sort.
    line: Option<&'static Alternative>,
}

/// `base` with 20 made-up cards, `made-up-1` and so on. Now and then one more takes the place of a
/// card of `base`.
///
/// # Errors
///
/// Reading the pack panics. The finding's input is a shrunk pack that does so.
pub fn make_up(base: &Format, rng: &mut Rng) -> Result<Format, Finding> {
    make_up_noting(base, rng, |_| {})
}

/// `base` with one of the packs of `corners.txt`, which take turns by their number.
pub(crate) fn make_up_corner(base: &Format, number: u64, rng: &mut Rng) -> Result<Format, Finding> {
    let turn = (number % expand::corners().count() as u64) as usize;
    let cards = expand::corners().skip(turn).take(1).flat_map(expand::cards_of);
    let slot = |((sort, line), (slug, name))| Slot { slug, name, sort, line: Some(line) };
    fill(base, &cards.zip(free_names(base)).map(slot).collect::<Vec<_>>(), rng, |_| {})
}

/// `refused` hears why each card that had to be drawn again was refused.
pub(super) fn make_up_noting(
    base: &Format,
    rng: &mut Rng,
    refused: impl FnMut(&str),
) -> Result<Format, Finding> {
    fill(base, &slots(base, rng), rng, refused)
}

fn fill(
    base: &Format,
    slots: &[Slot],
    rng: &mut Rng,
    mut refused: impl FnMut(&str),
) -> Result<Format, Finding> {
    let draw = |slot: &Slot, rng: &mut Rng| {
        let slug = &|sort: &str, rng: &mut Rng| slug_of(sort, slots, base, rng);
        let writer = Writer { habits: habits(rng), slug, rng };
        let fields = match slot.line {
            Some(line) => writer.write_card(line),
            None => writer.write(&format!("{}-card", slot.sort)),
        };
        format!("{} = {{ name = \"{}\", {fields} }}\n", slot.slug, slot.name)
    };
    let mut lines: Vec<String> = slots.iter().map(|slot| draw(slot, rng)).collect();
    let read = |pack: &str| caught(|| base.with_pack(pack.as_bytes()));
    let mut cause = String::new();
    for _ in 0..MOST_REFUSALS {
        let pack = format!("{HEAD}{}", lines.concat());
        let error = match read(&pack) {
            Ok(Ok(format)) => return Ok(format),
            Ok(Err(error)) => error,
            Err(message) => {
                let input = shrink_pack(&pack, |pack| read(pack).is_err());
                return Err(Finding {
                    reason: format!("reading this pack panics: {message}"),
                    input,
                });
            }
        };
        cause = error.cause;
        refused(&cause);
        let blamed = (error.line as usize).checked_sub(HEAD.lines().count() + 1);
        let index = blamed.filter(|&index| index < slots.len());
        let index = index.unwrap_or_else(|| rng.below(slots.len() as u32) as usize);
        lines[index] = draw(&slots[index], rng);
    }
    let reason = format!("{MOST_REFUSALS} cards were refused for this pack, at last: {cause}");
    Err(Finding { reason, input: format!("{HEAD}{}", lines.concat()) })
}

/// The same few names serve every pack, since each different one takes up an id.
fn free_names(base: &Format) -> impl Iterator<Item = (String, String)> {
    let names = (1..).map(|number| (format!("made-up-{number}"), format!("Made-up {number}")));
    names.filter(|(slug, _)| base.amended().iter().all(|card| card.slug() != slug))
}

fn slots(base: &Format, rng: &mut Rng) -> Vec<Slot> {
    let mut sorts: Vec<_> = ADDED.iter().flat_map(|&(sort, count)| vec![sort; count]).collect();
    // Attachments and boons run in the order of their slugs.
    rng.shuffle(&mut sorts);
    let mut slots: Vec<Slot> = sorts
        .into_iter()
        .zip(free_names(base))
        .map(|(sort, (slug, name))| Slot { slug, name, sort, line: None })
        .collect();
    if rng.one_in(3) {
        let card = to_replace(base, rng);
        let tracks = card == CardId::Tracking && !rng.one_in(4);
        let sort = if tracks { "tracking" } else { sort_of(base.card(card)) };
        slots.push(Slot { slug: card.slug().into(), name: card.name().into(), sort, line: None });
    }
    slots
}

/// Mostly a card that the rules or the types of a position know by name.
fn to_replace(base: &Format, rng: &mut Rng) -> CardId {
    match rng.below(8) {
        0 => CardId::Tracking,
        1 => CardId::TheCoin,
        2 | 3 => any_card(base, rng, |card| !card.kind.is_playable()),
        4 | 5 => any_card(base, rng, |card| card.has_attachment() || card.has_boon()),
        _ => any_card(base, rng, |_| true),
    }
}

fn habits(rng: &mut Rng) -> Habits {
    let (room, nesting) =
        if rng.one_in(10) { (rng.between(8, 24), 3) } else { (rng.between(1, 6), 1) };
    Habits { room, nesting, extreme: rng.one_in(12), careless: rng.one_in(20) }
}

/// Mostly one of the pack's own cards.
fn slug_of(wanted: &str, slots: &[Slot], base: &Format, rng: &mut Rng) -> String {
    let fits =
        |sort: &str| sort == wanted || wanted == "card" && !["hero", "power"].contains(&sort);
    let own: Vec<&Slot> = slots.iter().filter(|slot| fits(slot.sort)).collect();
    // There is only one made-up power, and `power-as` needs two.
    let built_in = rng.one_in(if wanted == "power" { 2 } else { 4 });
    match rng.choose(&own).filter(|_| !built_in) {
        Some(slot) => slot.slug.clone(),
        None => any_card(base, rng, |card| fits(sort_of(card))).slug().into(),
    }
}

fn any_card(format: &Format, rng: &mut Rng, fits: impl Fn(&Definition) -> bool) -> CardId {
    let fitting: Vec<_> = format.cards().iter().filter(|&&card| fits(format.card(card))).collect();
    rng.choose(&fitting).map_or(CardId::Wisp, |&&card| card)
}

fn sort_of(card: &Definition) -> &'static str {
    match card.kind {
        Kind::Minion => "minion",
        Kind::Spell if card.is_secret() => "secret",
        Kind::Spell => "spell",
        Kind::Weapon => "weapon",
        Kind::Hero => "hero",
        Kind::HeroPower => "power",
    }
}
