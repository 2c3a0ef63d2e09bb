//! A position as rows of the network, for a player who does no more before the opponent's turn.

use arrayvec::ArrayVec;
use stoker_engine::Player;
use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{CardId, Grants, HandSlot, Keywords, OpenSide, State, limits};

use super::rows::{Block, Gauge, Row, Side, Zone};

/// Takes a position's rows, block by block.
pub trait Sink {
    /// The rows since the last item belong to every item of this block.
    fn share(&mut self);
    fn add(&mut self, row: Row);
    /// The rows since the last item make one.
    fn end_item(&mut self);
    fn end_block(&mut self, block: Block);
}

/// The rows of the [whole](Block::Whole) that a turn hardly changes.
pub fn own_deck(state: &State, viewer: Player) -> impl Iterator<Item = Row> {
    state.deck(viewer).map(|card| Zone::Deck.with(Side::Own, card))
}

/// The rows of the whole for a game whose hidden cards have been guessed.
pub fn hidden_cards(state: &State, viewer: Player) -> impl Iterator<Item = Row> {
    let (enemy, row) = (viewer.opponent(), |zone: Zone| move |card| zone.with(Side::Enemy, card));
    (state.hand(enemy).map(row(Zone::Hand)))
        .chain(state.deck(enemy).map(row(Zone::Deck)))
        .chain(state.secrets(enemy).map(row(Zone::Gear)))
        .chain([Gauge::Open.at(Side::Enemy, 0)])
}

/// All other rows, none of which tells of a card that the viewer cannot see.
#[inline(always)]
pub fn describe(state: &State, viewer: Player, sink: &mut impl Sink) {
    let mut own = Camp::of(state, viewer, Side::Own);
    let mut enemy = Camp::of(state, viewer.opponent(), Side::Enemy);
    (own.threat, enemy.threat) = (own.threat_to(&enemy), enemy.threat_to(&own));

    totals(state, &own, &enemy, sink);
    totals(state, &enemy, &own, sink);
    for secret in state.secrets(viewer) {
        sink.add(Zone::Gear.with(Side::Own, secret));
    }
    sink.end_item();
    sink.end_block(Block::Whole);
    hand(state, &own, &enemy, sink);
    sink.end_block(Block::Hand);
    board(state, &own, &enemy, sink);
    sink.end_block(Block::OwnBoard);
    board(state, &enemy, &own, sink);
    sink.end_block(Block::EnemyBoard);
}

/// One side, and what it can do in its next turn.
struct Camp {
    player: Player,
    side: Side,
    open: OpenSide,
    life: i32,
    is_frozen: bool,
    fighters: ArrayVec<Fighter, { limits::BOARD }>,
    force: i32,
    taunt_health: i32,
    threat: i32,
}

struct Fighter {
    card: CardId,
    attack: i32,
    health: i32,
    wounds: i32,
    /// The damage of its next attack.
    blow: i32,
    keywords: Keywords,
    silenced: bool,
    borrowed: bool,
    has_grants: bool,
}

impl Camp {
    #[inline(always)]
    fn of(state: &State, player: Player, side: Side) -> Camp {
        let (open, hero) = (state.glance(player).side(player), state.hero(player));
        // The viewer's own characters thaw before they could attack again, as a rule.
        let halted = match side {
            Side::Own => Keywords::CANT_ATTACK,
            Side::Enemy => Keywords::CANT_ATTACK | Keywords::FROZEN,
        };
        let is_frozen = hero.keywords.intersects(halted);
        let mut force = open.weapon.filter(|_| !is_frozen).map_or(0, |(_, attack, _)| attack);
        let (mut fighters, mut taunt_health) = (ArrayVec::new(), 0);
        state.glance(player).each_minion(
            player,
            #[inline(always)]
            |minion| {
                let has = |keyword| i32::from(minion.keywords.contains(keyword));
                let attack = (minion.attack - minion.fleeting_attack).max(0);
                let blow =
                    attack * i32::from(!minion.keywords.intersects(halted) && !minion.borrowed);
                force += blow * (1 + has(Keywords::WINDFURY).max(3 * has(Keywords::MEGA_WINDFURY)));
                let guards = has(Keywords::TAUNT) & !has(Keywords::STEALTH);
                taunt_health += guards * (minion.health + 2 * has(Keywords::DIVINE_SHIELD));
                fighters.push(Fighter {
                    card: minion.card,
                    attack,
                    health: minion.health,
                    wounds: minion.max_health - minion.health,
                    blow,
                    keywords: minion.keywords,
                    silenced: minion.silenced,
                    borrowed: minion.borrowed,
                    has_grants: minion.grants != Grants::NONE,
                });
            },
        );
        let life = hero.health + open.armor;
        Camp { player, side, open, life, is_frozen, fighters, force, taunt_health, threat: 0 }
    }

    #[inline(always)]
    fn threat_to(&self, foe: &Camp) -> i32 {
        (self.force - foe.taunt_health).max(0)
    }

    #[inline(always)]
    fn read(&self, gauge: Gauge, reading: impl Into<i32>) -> Row {
        gauge.at(self.side, reading)
    }

    /// 0 if no one attack kills the minion, 1 if every attacker that does dies too, and else 2.
    #[inline(always)]
    fn fate_of(&self, minion: &Fighter) -> i32 {
        let weapon = self.open.weapon.map_or(0, |(_, attack, _)| attack);
        let mut fate = 2 * i32::from(weapon >= minion.health);
        for attacker in &self.fighters {
            let survives = attacker.health > minion.attack
                || attacker.keywords.contains(Keywords::DIVINE_SHIELD);
            fate = fate.max(i32::from(attacker.blow >= minion.health) << u8::from(survives));
        }
        fate * i32::from(!minion.keywords.contains(Keywords::DIVINE_SHIELD))
    }
}

#[inline(always)]
fn totals(state: &State, camp: &Camp, foe: &Camp, sink: &mut impl Sink) {
    let Camp { player, side, open, .. } = *camp;
    sink.add(camp.read(Gauge::Life, camp.life));
    sink.add(camp.read(Gauge::Margin, camp.life - foe.threat));
    sink.add(camp.read(Gauge::Threat, camp.threat));
    sink.add(camp.read(Gauge::TauntHealth, camp.taunt_health));
    sink.add(camp.read(Gauge::Cards, open.hand_len as i32));
    sink.add(camp.read(Gauge::Deck, open.deck_len as i32 - open.fatigue));
    sink.add(camp.read(Gauge::Crystals, open.crystals));
    sink.add(camp.read(Gauge::Overload, open.overload));
    sink.add(camp.read(Gauge::Class, open.class as i32));
    sink.add(camp.read(Gauge::Secrets, state.secrets(player).count() as i32));
    sink.add(camp.read(Gauge::Minions, camp.fighters.len() as i32));
    sink.add(Zone::Gear.with(side, open.power));
    if camp.is_frozen {
        sink.add(camp.read(Gauge::Frozen, 0));
    }
    if let Some((card, attack, durability)) = open.weapon {
        sink.add(Zone::Gear.with(side, card));
        sink.add(camp.read(Gauge::WeaponAttack, attack));
        sink.add(camp.read(Gauge::WeaponDamage, attack * durability));
    }
    for (card, _) in state.glance(player).boons(player) {
        sink.add(Zone::Gear.with(side, card));
    }
}

#[inline(always)]
fn hand(state: &State, own: &Camp, enemy: &Camp, sink: &mut impl Sink) {
    for (camp, foe) in [(own, enemy), (enemy, own)] {
        sink.add(camp.read(Gauge::HandMargin, camp.life - foe.threat));
        sink.add(camp.read(Gauge::HandMinions, camp.fighters.len() as i32));
        sink.add(camp.read(Gauge::HandForce, camp.force));
        sink.add(camp.read(Gauge::HandCrystals, camp.open.crystals));
        sink.add(camp.read(Gauge::HandClass, camp.open.class as i32));
    }
    sink.share();
    let next_mana = i32::from((own.open.crystals + 1).min(limits::MANA));
    let next_mana = next_mana - i32::from(own.open.overload);
    let mut earlier = ArrayVec::<CardId, { limits::HAND }>::new();
    for (held, slot) in state.held(own.player).zip(0..) {
        let card = state.format().card(held.card);
        // Other discounts end with the turn, or show on the board.
        let cost = match card.mechanics().contains(Mechanics::COST) {
            true => state.cost_of(own.player, HandSlot(slot)).unwrap_or(0),
            false => (i32::from(card.cost) + i32::from(held.cost_change)).max(0),
        };
        sink.add(Zone::Hand.with(Side::Own, held.card));
        sink.add(own.read(Gauge::HandShortfall, cost - next_mana));
        if cost != i32::from(card.cost) {
            sink.add(own.read(Gauge::HandDiscount, i32::from(card.cost) - cost));
        }
        if earlier.contains(&held.card) {
            sink.add(own.read(Gauge::HandSecondCopy, 0));
        }
        earlier.push(held.card);
        sink.end_item();
    }
}

#[inline(always)]
fn board(state: &State, camp: &Camp, foe: &Camp, sink: &mut impl Sink) {
    if camp.fighters.is_empty() {
        return;
    }
    sink.add(camp.read(Gauge::BoardMinions, camp.fighters.len() as i32));
    sink.add(camp.read(Gauge::BoardCards, camp.open.hand_len as i32));
    sink.add(camp.read(Gauge::BoardMargin, camp.life - foe.threat));
    sink.add(camp.read(Gauge::BoardFoeClass, foe.open.class as i32));
    sink.add(camp.read(Gauge::BoardFoeCrystals, foe.open.crystals));
    sink.add(camp.read(Gauge::BoardFoeCards, foe.open.hand_len as i32));
    sink.share();
    for (place, minion) in camp.fighters.iter().enumerate() {
        let is_sheltered = minion.keywords.contains(Keywords::STEALTH)
            || camp.taunt_health > 0 && !minion.keywords.contains(Keywords::TAUNT);
        sink.add(match minion.silenced {
            true => camp.read(Gauge::BoardSilenced, 0),
            false => Zone::Board.with(camp.side, minion.card),
        });
        sink.add(camp.read(Gauge::BoardAttack, minion.attack));
        sink.add(camp.read(Gauge::BoardHealth, minion.health));
        sink.add(camp.read(Gauge::BoardWounds, minion.wounds));
        sink.add(camp.read(Gauge::BoardFate, foe.fate_of(minion) + 3 * i32::from(is_sheltered)));
        sink.add(camp.read(Gauge::BoardSurplus, minion.health - foe.force));
        let mut keywords = minion.keywords.bits();
        while keywords != 0 {
            sink.add(camp.read(Gauge::BoardKeyword, keywords.trailing_zeros() as i32));
            keywords &= keywords - 1;
        }
        if minion.borrowed {
            sink.add(camp.read(Gauge::BoardBorrowed, 0));
        }
        if minion.has_grants {
            for card in givers(state, camp.player, place) {
                sink.add(Zone::Attached.with(camp.side, card));
            }
        }
        sink.end_item();
    }
}

/// The cards that gave a minion its first attachments.
#[cold]
fn givers(state: &State, player: Player, place: usize) -> ArrayVec<CardId, 4> {
    let attached = state.minions(player).nth(place).into_iter().flat_map(|it| it.grants.attached());
    attached.map(|(card, _)| card).take(4).collect()
}
