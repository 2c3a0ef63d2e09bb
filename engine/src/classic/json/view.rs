//! A view as an object. It is written from the view's public methods alone.
//!
//! Fields that are nearly always zero or empty are left out when they are, since an agent spends
//! much of a quick move on parsing its line.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{List, keyword_list};
use crate::Player;
use crate::classic::log::phase_name;
use crate::classic::{CardId, Character, Format, History, Phase, View};

#[derive(Clone, Copy)]
struct Knowledge<'a> {
    view: &'a View<&'a Format>,
    history: Option<&'a History>,
}

/// As the `view` of the protocol for agents.
impl Serialize for View<&Format> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.with_history(None).serialize(out)
    }
}

impl View<&Format> {
    /// It serializes as the view does, and with the protocol's `history` fields if one is given.
    pub fn with_history<'a>(&'a self, history: Option<&'a History>) -> impl Serialize + use<'a> {
        Knowledge { view: self, history }
    }
}

impl Serialize for Knowledge<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (view, mut map) = (self.view, out.serialize_map(None)?);
        entries!(map:
            player = view.viewer(),
            mover = view.mover(),
            turn = view.turn(),
            phase = phase_name(view.phase()),
            cards_played = view.cards_played(),
            power_used = view.power_used(),
            own = Side(*self, view.viewer()),
            enemy = Side(*self, view.viewer().opponent()),
        );
        if view.phase() == Phase::Tracking {
            entries!(map: picks = List(|| view.picks()));
        }
        map.end()
    }
}

struct Side<'a>(Knowledge<'a>, Player);

#[derive(serde::Serialize)]
struct Weapon {
    card: CardId,
    attack: i32,
    durability: i32,
}

#[derive(serde::Serialize)]
struct Held {
    card: CardId,
    cost: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack_bonus: Option<u8>,
}

impl Serialize for Side<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (&Side(Knowledge { view, history }, player), mut map) =
            (self, out.serialize_map(None)?);
        let weapon = |(card, attack, durability)| Weapon { card, attack, durability };
        let copies = |(card, count): (CardId, u8)| std::iter::repeat_n(card, count.into());
        entries!(map:
            class = view.class(player),
            hero = Fighter(view.hero(player)),
            armor = view.armor(player),
            power = view.power(player),
            weapon = view.weapon(player).map(weapon),
            mana = view.mana(player),
            crystals = view.crystals(player),
            board = List(|| view.minions(player).map(Fighter)),
            hand_size = view.hand_len(player),
            deck_size = view.deck_len(player),
        );
        for (name, number) in [
            ("overload", view.overload(player).into()),
            ("fatigue", view.fatigue(player)),
            ("spell_damage", view.spell_damage(player)),
        ] {
            if number != 0 {
                map.serialize_entry(name, &number)?;
            }
        }
        if view.boons(player).next().is_some() {
            entries!(map: boons = List(|| view.boons(player).flat_map(copies)));
        }
        if player == view.viewer() {
            let hand = || {
                view.hand().zip(view.costs()).map(|(held, cost)| Held {
                    card: held.card,
                    cost,
                    attack_bonus: Some(held.attack_bonus).filter(|&bonus| bonus > 0),
                })
            };
            entries!(map:
                hand = List(hand),
                deck = List(|| view.deck()),
                secrets = List(|| view.secrets()),
            );
        } else {
            entries!(map: secret_classes = List(|| view.secret_classes(player)));
        }
        if let Some(history) = history {
            entries!(map: played = history.played(player), revealed = history.revealed(player));
            if player != view.viewer() {
                entries!(map: known_hand = history.known_hand(player));
            }
        }
        map.end()
    }
}

struct Fighter(Character);

impl Serialize for Fighter {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (it, mut map) = (&self.0, out.serialize_map(None)?);
        entries!(map:
            card = it.card,
            attack = it.attack,
            health = it.health,
            max_health = it.max_health,
        );
        if !it.keywords.is_empty() {
            entries!(map: keywords = keyword_list(it.keywords));
        }
        if it.fleeting_attack != 0 {
            entries!(map: turn_attack = it.fleeting_attack);
        }
        for (name, holds) in
            [("can_attack", it.can_attack), ("silenced", it.silenced), ("borrowed", it.borrowed)]
        {
            if holds {
                map.serialize_entry(name, &true)?;
            }
        }
        if it.grants.attached().next().is_some() {
            entries!(map: attachments = List(|| it.grants.attached()));
        }
        map.end()
    }
}
