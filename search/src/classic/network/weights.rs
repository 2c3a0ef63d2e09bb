//! A network as it is stored: version 1 of the file that docs/train.md describes.

use serde::{Deserialize, Serialize};

use super::rows::{HIDDEN, POOLED, WIDTH};
use super::{BadNetwork, Network};

/// What stands for 1 in a row, and in the later layers.
pub const ROW_ONE: i32 = 512;
pub const LAYER_ONE: i32 = 1024;
/// Its line end shows a copy that was made in text mode.
const MAGIC: &[u8] = b"stoker network\n";
pub const VERSION: u8 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// Vectors go by name, so a release that adds inputs can still run this network.
    pub places: Vec<(String, Vec<(String, Vector)>)>,
    /// By hidden unit, and then by input.
    pub hidden: Vec<i16>,
    pub biases: Vec<i32>,
    pub output: Vec<i16>,
}

/// A byte for each number.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Vector {
    step: f32,
    steps: Vec<i8>,
}

impl Vector {
    pub fn new(numbers: &[f32; WIDTH]) -> Vector {
        let step = numbers.iter().fold(0.0, |most, it| it.abs().max(most)) / f32::from(i8::MAX);
        Vector { step, steps: numbers.iter().map(|number| (number / step).round() as i8).collect() }
    }

    pub fn get(&self) -> [f32; WIDTH] {
        std::array::from_fn(|index| self.step * f32::from(self.steps[index]))
    }
}

impl Weights {
    /// Each vector, with its place and fact.
    pub fn vectors(&self) -> impl Iterator<Item = ((&str, &str), &Vector)> {
        self.places.iter().flat_map(|(place, vectors)| {
            vectors.iter().map(move |(fact, vector)| ((place.as_str(), fact.as_str()), vector))
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let start = [MAGIC, &[VERSION]].concat();
        let mut bytes = postcard::to_extend(self, start).expect("lists of numbers serialize");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, BadNetwork> {
        if bytes.len() > Network::MAX_BYTES {
            return Err(BadNetwork::TooLarge);
        }
        let rest = match bytes.strip_prefix(MAGIC).ok_or(BadNetwork::OtherFile)? {
            [VERSION, rest @ ..] => rest,
            &[version, ..] if version > VERSION => return Err(BadNetwork::Newer(version)),
            _ => return Err(BadNetwork::Damaged),
        };
        let (body, checksum) = rest.split_last_chunk().ok_or(BadNetwork::Damaged)?;
        let summed = &bytes[..bytes.len() - checksum.len()];
        if crc32fast::hash(summed) != u32::from_le_bytes(*checksum) {
            return Err(BadNetwork::Damaged);
        }
        postcard::from_bytes(body).ok().filter(Weights::has_its_shape).ok_or(BadNetwork::Damaged)
    }

    fn has_its_shape(&self) -> bool {
        self.hidden.len() == HIDDEN * POOLED
            && [self.biases.len(), self.output.len()] == [HIDDEN; 2]
            && self.vectors().all(|(_, vector)| vector.steps.len() == WIDTH)
    }
}
