//! Effects, as phrases whose subject is the card: `hits the target for 6`.

use super::cards::name;
use super::english::{Number, all_of, bonus, counted, difference};
use super::gifts::receiver;
use super::voice::{Actor, Occasion, Voice};
use crate::classic::Keywords;
use crate::classic::language::{
    Amount, Condition, Effect, Moment, Named, Players, Query, Selector, Sieve, Whose, Zone,
};

impl Voice<'_> {
    /// The effects in their order.
    pub fn clauses(self, effects: &[Effect]) -> String {
        let phrases = runs(effects).map(|run| match (receiver(&run[0]), run.len()) {
            (Some(to), _) if !is_random(to) || run.len() == 1 => self.gives(to, run),
            (_, 1) => self.clause(&run[0]),
            (_, 2) => self.repeated(&run[..1], "twice"),
            (_, times) => self.repeated(&run[..1], &format!("{times} times")),
        });
        let phrases: Vec<_> = phrases.collect();
        if phrases.is_empty() { "does nothing".into() } else { phrases.join(", then ") }
    }

    /// As `clauses`, in brackets unless it is plain where they end.
    fn block(self, effects: &[Effect]) -> String {
        let words = self.clauses(effects);
        if is_plain(effects) { words } else { format!("({words})") }
    }

    fn clause(self, effect: &Effect) -> String {
        use Effect::*;
        let your = self.your();
        match effect {
            Damage { to, amount, by, then } => {
                let hit = format!("{} for {}", self.who(to), self.amount_for(to, amount));
                let hit = match by {
                    None => format!("hits {hit}"),
                    Some(dealer)
                        if to.0 == [Sieve::Beside(dealer.clone())]
                            && *amount == Amount::Attack(dealer.clone())
                            && self.name_alone(dealer).is_some() =>
                    {
                        format!("makes {} hit its neighbours for its Attack", self.who(dealer))
                    }
                    Some(dealer) => format!("makes {} hit {hit}", self.first(dealer)),
                };
                self.followed(hit, then)
            }
            Missiles { at, count } => {
                let victim = self.noun(&at.0, Number::One);
                format!("hits one random {victim} for 1, {} over", self.rounds(count))
            }
            Heal { to, amount } => {
                format!("heals {} by {}", self.who(to), self.amount_for(to, amount))
            }
            Destroy(to) => format!("destroys {}", self.who(to)),
            Give { to, keywords: Keywords::FROZEN } => format!("freezes {}", self.who(to)),
            Buff { to, .. }
            | BuffThisTurn { to, .. }
            | Give { to, .. }
            | Conceal(to)
            | Attach(to) => self.gives(to, std::slice::from_ref(effect)),
            Set { to, attack, health, current_health } => {
                self.set(to, [attack, health, current_health].map(Option::as_ref))
            }
            DoubleAttack(of) => format!("doubles the Attack of {}", self.who(of)),
            Strip { from, keywords } => {
                let keywords = all_of(keywords.iter().map(|keyword| keyword.to_string()));
                format!("takes {keywords} from {}", self.who(from))
            }
            Silence(to) => format!("silences {}", self.who(to)),
            TakeControl(of) => format!("brings {} over to {your} side", self.who(of)),
            Borrow(of) => format!("brings {} over to {your} side for this turn", self.who(of)),

            ReturnToHand { minions, cost_change } => {
                let sent = self.who(minions);
                format!("sends {sent} back to its owner's hand{}", repriced(*cost_change))
            }
            Remove(minions) => format!("takes {} out of play without a death", self.who(minions)),
            Transform { minions, into } => self.transform(minions, into),
            RunDeathrattles(of) => format!("sets off the deathrattles of {}", self.who(of)),
            BecomeCopy(of) => format!("turns this minion into a copy of {}", self.first(of)),
            BecomeHero(hero) => format!("leaves play to make {your} hero {}", self.card(hero)),
            SwapWithHand(filter) => {
                let minion = self.such(filter, "minion", Number::One);
                format!("trades places with a random {minion} in its side's hand")
            }

            Summon { card, times, around, rightmost, health, then } => {
                let place = match (around, rightmost) {
                    (true, _) => " around this minion",
                    (_, true) => " at the right end",
                    _ => "",
                };
                let summon = self.summon(card, times, place, *health);
                Voice { it: "the summoned minion", ..self }.followed(summon, then)
            }
            SummonCopy(of) => format!("summons a copy of {}{}", self.first(of), self.on_behalf()),
            Replace { minions, with } => {
                let new = with.as_ref().map_or("a fresh copy".into(), |card| self.card(card));
                format!("kills {} at once and summons {new} on its side", self.who(minions))
            }
            CheckDeaths => "lets the dying die at once".into(),

            Draw(cards) => format!("draws {}{}", self.so_many(cards, "card"), self.on_behalf()),
            DrawThen(effects) => self.draw_then(effects),
            AddToHand { card, cost_change } => {
                let verb = match card.take {
                    true => format!("moves {} to", self.cards(card, "card")),
                    false => format!("puts {} in", self.brought(card, "card")),
                };
                format!("{verb} {your} hand{}", repriced(*cost_change))
            }
            ShuffleIn(card) => format!("shuffles {} into {your} deck", self.brought(card, "card")),
            Discard(cards) => self.discard(cards),
            ChangeCards { cards, cost, attack, into } => {
                self.change_cards(cards, *cost, *attack, into.as_ref())
            }
            SetSecret(card) => {
                format!("puts {} into play{}", self.brought(card, "secret"), self.on_behalf())
            }
            Equip(card) => format!("equips {}{}", self.brought(card, "weapon"), self.on_behalf()),
            ChangeWeapon { attack, durability } => {
                let change = bonus((*attack).into(), (*durability).into(), "durability");
                format!("gives {your} weapon {change}")
            }
            DestroyWeapon => format!("breaks {your} weapon"),
            Armor(armor) => format!("adds {} to {your} armor", self.amount(armor)),
            Mana(mana) => format!("adds {} to {your} mana for this turn", self.amount(mana)),
            Crystals(Amount::Number(lost @ ..0)) => {
                format!("takes away {} of {your} crystals", lost.unsigned_abs())
            }
            Crystals(count) => {
                let crystals = self.so_many(count, "empty crystal");
                format!("gives {} {crystals}", self.player(Whose::Own))
            }
            SetPower(power) => format!("changes {your} hero power to {}", name(power)),
            Boon => self.text.boon.as_ref().map_or("does nothing".into(), |boon| self.boon(boon)),
            Track => "shows your next three cards; you pick one to keep and lose the rest".into(),

            If { that, then, otherwise } => self.branch(that, then, otherwise),
            OneOf(lists) => {
                let lists: Vec<_> = lists.iter().map(|list| self.block(list)).collect();
                format!("at random either {}", lists.join(" or "))
            }
            Repeat { times, effects } => self.repeated(effects, &self.rounds(times)),
            ForEach { of, effects } => {
                let each = Voice { it: "that one", ..self };
                format!("for {} in turn, {}", self.who(of), each.block(effects))
            }
            For { player, effects } => self.acting(player, effects),
            Stop => "does nothing more".into(),
            Cancel if self.occasion == Occasion::Event(Moment::Cast) => "stops that spell".into(),
            Cancel => "cancels that hit".into(),
            Redirect(to) => {
                let is_spell = self.occasion == Occasion::Event(Moment::Aim);
                let turned = if is_spell { "that spell" } else { "the attack" };
                format!("turns {turned} on {}", self.first(to))
            }
        }
    }

    fn repeated(self, effects: &[Effect], times: &str) -> String {
        let words = self.block(effects);
        if is_plain(effects) { format!("{words}, {times}") } else { format!("{times}, {words}") }
    }

    fn followed(self, first: String, then: &[Effect]) -> String {
        if then.is_empty() { first } else { format!("{first} and then {}", self.block(then)) }
    }

    /// An amount that is read for each of these characters.
    fn amount_for(self, characters: &Selector, amount: &Amount) -> String {
        let name = self.name_alone(characters);
        Voice { it: name.as_deref().unwrap_or("it"), ..self }.amount(amount)
    }

    /// `2 cards`, `as many cards as your armor`.
    fn so_many(self, amount: &Amount, noun: &str) -> String {
        match amount {
            Amount::Number(count) => counted(*count, noun),
            Amount::Between(..) => format!("{} {noun}s, at random", self.amount(amount)),
            _ => format!("as many {noun}s as {}", self.amount(amount)),
        }
    }

    fn rounds(self, times: &Amount) -> String {
        match times {
            Amount::Between(..) => format!("{} times", self.amount(times)),
            _ => self.so_many(times, "time"),
        }
    }

    /// `values` are the Attack, the maximum health and the current health.
    fn set(self, of: &Selector, values: [Option<&Amount>; 3]) -> String {
        let is_it = |selector: &Selector| selector.0 == [Sieve::It];
        if let [Some(Amount::Health(first)), Some(Amount::Attack(second)), None] = values
            && is_it(first)
            && is_it(second)
        {
            return format!("exchanges the Attack and health of {}", self.who(of));
        }
        let named = ["Attack", "maximum health", "health"].into_iter().zip(values);
        let given = named.filter_map(|(name, to)| Some((name, self.amount_for(of, to?))));
        let changes = given.enumerate().map(|(index, (name, to))| match index {
            0 => format!("the {name} of {} to {to}", self.who(of)),
            _ => format!("its {name} to {to}"),
        });
        format!("sets {}", all_of(changes))
    }

    fn transform(self, minions: &Selector, into: &Query) -> String {
        let name = self.name_alone(minions);
        let each = Voice { it: name.as_deref().unwrap_or("it"), ..self };
        let is_one = into.as_slug().is_some()
            || into.random.or(into.top) == Some(1)
            || each.lone_card(into).is_some();
        let first = if is_one { "" } else { "the first of " };
        format!("turns {} into {first}{}", self.who(minions), each.brought(into, "minion"))
    }

    fn summon(self, card: &Query, times: &Amount, place: &str, health: Option<u8>) -> String {
        let minion = self.brought(card, "minion");
        let summoned = match times {
            Amount::Number(1) => minion,
            Amount::Count(of) => format!("{minion} per {}", self.noun(&of.0, Number::One)),
            Amount::Number(_) | Amount::Between(..) if card.as_slug().is_some() => {
                format!("{} copies of {minion}", self.amount(times))
            }
            _ => format!("{minion}, {}", self.rounds(times)),
        };
        let health = health.map(|health| format!(", with {health} health left"));
        format!("summons {summoned}{place}{}{}", self.on_behalf(), health.unwrap_or_default())
    }

    fn draw_then(self, effects: &[Effect]) -> String {
        let draw = format!("draws 1 card{}", self.on_behalf());
        match effects {
            [Effect::ChangeCards { cards, cost, attack: 0, into: None }]
                if cards.from == Zone::Drawn && cards.only.is_none() =>
            {
                format!("{draw}, which costs {}", difference(*cost))
            }
            _ => self.followed(draw, effects),
        }
    }

    fn discard(self, cards: &Query) -> String {
        let is_whole = cards.only.is_none() && cards.random.or(cards.top).is_none();
        match cards.from {
            Zone::OwnHand if is_whole => format!("throws away {} whole hand", self.your()),
            Zone::EnemySecrets if is_whole => {
                format!("removes {} secrets", self.possessive(Whose::Enemy))
            }
            _ => format!("throws away {}", self.cards(cards, "card")),
        }
    }

    fn change_cards(self, cards: &Query, cost: i8, attack: u8, into: Option<&Named>) -> String {
        let changes = [
            into.map(|card| format!("become {}", self.card(card))),
            (cost != 0).then(|| format!("cost {}", difference(cost))),
            (attack > 0).then(|| format!("gain +{attack} Attack")),
        ];
        let changes: Vec<_> = changes.into_iter().flatten().collect();
        let changes = if changes.is_empty() { "stay as it is".into() } else { all_of(changes) };
        format!("makes {} {changes}", self.cards(cards, "card"))
    }

    fn branch(self, test: &Condition, then: &[Effect], otherwise: &[Effect]) -> String {
        let test = self.condition(test);
        let branch = match is_plain(then) {
            true => format!("{} if {test}", self.clauses(then)),
            false => format!("if {test}, {}", self.block(then)),
        };
        match otherwise {
            [] => branch,
            _ => format!("{branch}, and otherwise {}", self.block(otherwise)),
        }
    }

    fn acting(self, player: &Players, effects: &[Effect]) -> String {
        let named = match (player, self.actor) {
            (Players::Own, _) => return self.clauses(effects),
            (Players::Enemy, Actor::You) => {
                return Voice { actor: Actor::Opponent, ..self }.clauses(effects);
            }
            (Players::Enemy, Actor::Opponent) => {
                return Voice { actor: Actor::You, ..self }.clauses(effects);
            }
            (Players::Enemy, Actor::They) => "their opponent".into(),
            (Players::Both, _) => "each player".into(),
            (Players::EventPlayer, _) => "that player".into(),
            (Players::EventOpponent, _) => "that player's opponent".into(),
            (Players::OwnerOf(selector), _) => format!("the owner of {}", self.first(selector)),
        };
        format!("for {named}, {}", Voice { actor: Actor::They, ..self }.block(effects))
    }
}

/// Gifts to the same characters share a verb, and repeats are counted.
fn runs(effects: &[Effect]) -> impl Iterator<Item = &[Effect]> {
    effects.chunk_by(|a, b| {
        a == b || receiver(a).is_some_and(|to| !is_random(to) && receiver(b) == Some(to))
    })
}

fn is_random(selector: &Selector) -> bool {
    selector.0.iter().any(Sieve::is_pick)
}

/// Whether they make one phrase, with none within it.
fn is_plain(effects: &[Effect]) -> bool {
    let is_flat = |effect: &Effect| match effect {
        Effect::For { player: Players::Own | Players::Enemy, effects } => is_plain(effects),
        Effect::Damage { then, .. } | Effect::Summon { then, .. } | Effect::DrawThen(then) => {
            then.is_empty()
        }
        _ => *effect == Effect::Stop || !effect.only_steers(),
    };
    runs(effects).count() <= 1 && effects.iter().all(is_flat)
}

fn repriced(change: i8) -> String {
    if change == 0 { String::new() } else { format!(", where it costs {}", difference(change)) }
}
