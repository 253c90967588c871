//! Makes a value of any `Deserialize` type from any bytes.
//!
//! The type asks its deserializer for a number, a list or a variant, and this one makes each up.
//! `Arbitrary` could do that too, but it would give lists of two or three huge numbers, and most
//! bugs need a zero, a repeat or a long list. So each case first picks a scale: `[1, 0, -2, 1]` at
//! one, and hundreds of numbers near the ends of their range at another.

use arbitrary::Unstructured;
use serde::de::value::Error;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

/// The scales: how many bits a number has at most, and how many items a list has.
const BITS: [u32; 9] = [1, 2, 3, 5, 8, 11, 16, 32, 128];
const LENGTHS: [usize; 5] = [3, 8, 20, 80, 600];

/// A recursive type has to end by this depth, which RON can still store.
const DEEPEST: u32 = 24;

/// A value of any type that `serde` can read without being told what comes next. That leaves out
/// untagged and internally tagged enums, and flattened fields.
///
/// It fails if the type refuses what was drawn, as one with `#[serde(try_from)]` may. Floats are
/// multiples of 1/16 below 2^27, so that sums of them are exact in an `f64`.
pub fn draw<T: DeserializeOwned>(u: &mut Unstructured) -> arbitrary::Result<T> {
    let bits = *u.choose(&BITS)?;
    let longest = *u.choose(&LENGTHS)?;
    T::deserialize(&mut Draw { u, bits, longest, depth: 0 })
        .map_err(|_| arbitrary::Error::IncorrectFormat)
}

struct Draw<'a, 'b> {
    u: &'a mut Unstructured<'b>,
    bits: u32,
    longest: usize,
    depth: u32,
}

impl<'a, 'b> Draw<'a, 'b> {
    /// A number from 0 to `most`. Once the bytes have run out, it is 0.
    fn up_to(&mut self, most: u128) -> u128 {
        self.u.int_in_range(0..=most).unwrap_or(0)
    }

    /// The bits of an unsigned number of this width. From a byte up, one in eight is at an end.
    fn unsigned(&mut self, width: u32) -> u128 {
        let bits = self.bits.min(width);
        let most = u128::MAX >> (128 - bits);
        if bits < 8 {
            return self.up_to(most);
        }
        match self.up_to(15) {
            14 => self.up_to(1),
            15 => most - self.up_to(1),
            _ => self.up_to(most),
        }
    }

    /// With one bit, the scale is -2 to 1. With all of them, it reaches `MIN` and `MAX`.
    fn signed(&mut self, width: u32) -> i128 {
        let magnitude = self.unsigned(width - 1) as i128;
        if self.flag() { !magnitude } else { magnitude }
    }

    fn flag(&mut self) -> bool {
        self.up_to(1) == 1
    }

    /// A letter at the small scales, then any ASCII, and then any character.
    fn character(&mut self) -> char {
        let code = match self.bits {
            ..=5 => u128::from(b'a') + self.unsigned(5) % 26,
            6..=8 => self.up_to(0x7f),
            _ => {
                let last: u128 = [0x7f, 0x7f, 0x7ff, 0x10_ffff][self.up_to(3) as usize];
                self.up_to(last)
            }
        };
        char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// The length of a list, which the remaining bytes can fill.
    fn length(&mut self) -> usize {
        self.up_to(self.longest.min(self.u.len()) as u128) as usize
    }

    fn items(&mut self, left: usize) -> Items<'_, 'a, 'b> {
        Items { draw: self, left }
    }

    /// Draws a part of the value.
    fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == DEEPEST {
            return Err(de::Error::custom("too deep"));
        }
        self.depth += 1;
        let part = part(self);
        self.depth -= 1;
        part
    }
}

/// Each line stands for a method of `Deserializer`, with the types of the arguments that it ignores.
macro_rules! answer {
    ($self:ident, $visitor:ident; $($method:ident($($name:tt: $type:ty),*) => $value:expr;)*) => {$(
        fn $method<V: Visitor<'de>>($self, $($name: $type,)* $visitor: V) -> Result<V::Value, Error> {
            $value
        }
    )*};
}

type Name = &'static str;
type Names = &'static [Name];

impl<'de> de::Deserializer<'de> for &mut Draw<'_, '_> {
    type Error = Error;

    answer! { self, v;
        deserialize_bool() => v.visit_bool(self.flag());
        deserialize_u8() => v.visit_u8(self.unsigned(8) as u8);
        deserialize_u16() => v.visit_u16(self.unsigned(16) as u16);
        deserialize_u32() => v.visit_u32(self.unsigned(32) as u32);
        deserialize_u64() => v.visit_u64(self.unsigned(64) as u64);
        deserialize_u128() => v.visit_u128(self.unsigned(128));
        deserialize_i8() => v.visit_i8(self.signed(8) as i8);
        deserialize_i16() => v.visit_i16(self.signed(16) as i16);
        deserialize_i32() => v.visit_i32(self.signed(32) as i32);
        deserialize_i64() => v.visit_i64(self.signed(64) as i64);
        deserialize_i128() => v.visit_i128(self.signed(128));
        deserialize_f32() => v.visit_f32(self.signed(24) as f32 / 16.0);
        deserialize_f64() => v.visit_f64(self.signed(32) as f64 / 16.0);
        deserialize_char() => v.visit_char(self.character());
        deserialize_str() => self.deserialize_string(v);
        deserialize_string() => v.visit_string((0..self.length()).map(|_| self.character()).collect());
        deserialize_bytes() => self.deserialize_byte_buf(v);
        deserialize_byte_buf() => v.visit_byte_buf((0..self.length()).map(|_| self.unsigned(8) as u8).collect());
        deserialize_option() => if self.flag() { self.nested(|part| v.visit_some(part)) } else { v.visit_none() };
        deserialize_unit() => v.visit_unit();
        deserialize_unit_struct(_: Name) => v.visit_unit();
        deserialize_newtype_struct(_: Name) => v.visit_newtype_struct(self);
        deserialize_seq() => { let length = self.length(); v.visit_seq(self.items(length)) };
        deserialize_map() => { let length = self.length(); v.visit_map(self.items(length)) };
        deserialize_tuple(length: usize) => v.visit_seq(self.items(length));
        deserialize_tuple_struct(_: Name, length: usize) => v.visit_seq(self.items(length));
        deserialize_struct(_: Name, fields: Names) => v.visit_seq(self.items(fields.len()));
        deserialize_enum(_: Name, variants: Names) => v.visit_enum(Variants { draw: self, variants });
        deserialize_any() => Err(de::Error::invalid_type(de::Unexpected::Other("any value"), &v));
        deserialize_identifier() => self.deserialize_any(v);
        deserialize_ignored_any() => v.visit_unit();
    }

    /// Addresses and the like are then made of numbers, and not parsed from random text.
    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The items of a list, the entries of a map, or the fields of a tuple or struct.
struct Items<'d, 'a, 'b> {
    draw: &'d mut Draw<'a, 'b>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_, '_> {
    type Error = Error;

    fn next_element_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Error>
    where
        S: DeserializeSeed<'de>,
    {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.draw.nested(|part| seed.deserialize(part)).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, '_, '_> {
    type Error = Error;

    fn next_key_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Error>
    where
        S: DeserializeSeed<'de>,
    {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.draw.nested(|part| seed.deserialize(part))
    }
}

struct Variants<'d, 'a, 'b> {
    draw: &'d mut Draw<'a, 'b>,
    variants: Names,
}

impl<'de> de::EnumAccess<'de> for Variants<'_, '_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let name = self.draw.u.choose(self.variants).map_err(de::Error::custom)?;
        Ok((seed.deserialize(name.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variants<'_, '_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.draw.nested(|part| seed.deserialize(part))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.draw.items(length))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.tuple_variant(fields.len(), visitor)
    }
}
