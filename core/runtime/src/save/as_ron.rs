//! Stores settings as the text of a preset file, so that they have only one format to keep.

use lookout_schema::{Described, parse, print};
use serde::{Deserialize, Deserializer, Serializer, de::Error};

pub fn serialize<T: Described, S: Serializer>(settings: &T, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&print(&settings.to_node()))
}

pub fn deserialize<'de, T: Described, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let tree = parse(&String::deserialize(from)?, 0).map_err(|problem| Error::custom(problem.message))?;
    T::from_node(&tree).ok_or_else(|| Error::custom("some settings cannot be read"))
}
