//! Card ids as bits.

use crate::classic::CardId;

/// The width of a packed card id.
pub const ID_BITS: u32 = 12;
const _: () = assert!(CardId::COUNT <= 1 << ID_BITS);

/// Reads the low [`ID_BITS`] bits.
#[inline]
pub fn card_from_bits(bits: u32) -> CardId {
    CardId::from_number(bits as usize % (1 << ID_BITS))
}
