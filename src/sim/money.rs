//! Prices and sums of money.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use serde::{Serialize, Serializer};

use super::rounding::floor;
use super::{Currency, round};

/// The price of one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cents(pub u32);

impl Cents {
    pub fn nearest(dollars: f64) -> Self {
        // The 1e-6 rounds half a cent up even when its float is slightly below the half.
        Self(round(dollars * 100.0 + 1e-6) as u32)
    }

    pub fn dollars(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    pub fn times(self, units: u64) -> Money {
        Money(f64::from(self.0) * 1e4 * units as f64)
    }
}

/// An amount in whole millionths of a dollar.
///
/// It is stored in a float: sums are exact up to $9 billion, and larger ones cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Money(f64);

impl Money {
    pub const ZERO: Self = Self(0.0);

    pub fn nearest(dollars: f64) -> Self {
        Self(round(dollars * 1e6))
    }

    pub fn cents(cents: impl Into<i64>) -> Self {
        Self(cents.into() as f64 * 1e4)
    }

    pub fn whole(dollars: i64) -> Self {
        Self(dollars as f64 * 1e6)
    }

    /// Exact for any whole number of cents.
    pub fn less_percent(self, percent: u32) -> Self {
        Self(self.0 / 100.0 * f64::from(100 - percent))
    }

    /// Half a cent always rounds up, so adding whole cents before or after gives the same result.
    pub fn round_to_cents(self) -> Self {
        Self(floor(self.0 / 1e4 + 0.5) * 1e4)
    }

    /// How many whole units this much pays for. A debt pays for none.
    pub fn buys(self, price: Cents) -> u32 {
        (self.0 / Self::from(price).0) as u32
    }

    pub fn dollars(self) -> f64 {
        // Adding zero turns -0 into 0.
        self.0 / 1e6 + 0.0
    }

    /// Formats the amount with cents only if there are any: `$120`, `$99.50`.
    pub fn brief(self) -> String {
        Currency::DOLLAR.brief(self)
    }

    pub(super) fn write(self, f: &mut fmt::Formatter<'_>, sign: fmt::Arguments<'_>) -> fmt::Result {
        let whole_dollars = f.precision() == Some(0);
        let rounded = (self.0.abs() / if whole_dollars { 1e6 } else { 1e4 }).round() as u128;
        let dollars = if whole_dollars { rounded } else { rounded / 100 }.to_string();
        f.write_str(match rounded {
            1.. if self.0 < 0.0 => "−",
            1.. if f.sign_plus() => "+",
            _ => "",
        })?;
        f.write_fmt(sign)?;
        for (position, digit) in dollars.chars().enumerate() {
            let starts_group = position > 0 && (dollars.len() - position) % 3 == 0;
            write!(f, "{}{digit}", if starts_group { "," } else { "" })?;
        }
        if whole_dollars { Ok(()) } else { write!(f, ".{:02}", rounded % 100) }
    }
}

impl From<Cents> for Money {
    fn from(price: Cents) -> Self {
        price.times(1)
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl SubAssign for Money {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

/// `{}` gives `−$1,234.50`, `{:.0}` gives `−$1,235`, and `{:+}` adds `+` to a positive amount.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, format_args!("$"))
    }
}

impl fmt::Display for Cents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Money::from(*self).fmt(f)
    }
}

impl Serialize for Cents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.dollars())
    }
}

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.dollars())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_exact() {
        assert_eq!((Money::nearest(0.1) + Money::nearest(0.2)).dollars(), 0.3);
        assert_eq!(Cents::nearest(1.005), Cents(101));
    }

    #[test]
    fn amounts_read_as_on_a_receipt() {
        assert_eq!(Money::nearest(-1234.5).to_string(), "−$1,234.50");
        assert_eq!(format!("{:.0}", Money::nearest(999_999.5)), "$1,000,000");
        assert_eq!(format!("{:+}", Money::nearest(0.07)), "+$0.07");
    }

    #[test]
    fn zero_has_no_sign() {
        let almost = Money::nearest(-0.000_000_1);
        assert_eq!(serde_json::to_string(&almost).unwrap(), "0.0");
        assert_eq!(Money::nearest(-0.004).to_string(), "$0.00");
    }
}
