//! Card ids as bits.

use crate::classic::CardId;

/// The width of a packed card id.
pub const ID_BITS: u32 = 12;
const _: () = assert!(CardId::COUNT <= 1 << ID_BITS);

/// Reads the low [`ID_BITS`] bits.
#[inline]
pub fn card_from_bits(bits: u32) -> CardId {
    static IDS: [CardId; 1 << ID_BITS] = {
        let (mut ids, mut number) = ([CardId::Wisp; 1 << ID_BITS], 0);
        while number < CardId::COUNT {
            ids[number] = CardId::from_number(number);
            number += 1;
        }
        ids
    };
    IDS[bits as usize % IDS.len()]
}
