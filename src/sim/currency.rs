//! The sign that a game writes before its money.

use std::fmt;

use super::Money;
use super::wording::is_invisible;

/// Short enough to be copied with every status. Unused places hold `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Currency([Option<char>; Self::MAX_CHARS]);

impl Currency {
    pub const MAX_CHARS: usize = 4;
    pub const DOLLAR: Self = Self([Some('$'), None, None, None]);

    /// `None` unless `sign` is short, and cannot be read as part of the number after it.
    pub fn new(sign: &str) -> Option<Self> {
        let misleads = |letter: char| {
            letter.is_numeric()
                || letter.is_whitespace()
                || is_invisible(letter)
                || "+-−=@".contains(letter)
        };
        let mut letters = sign.chars();
        let kept = [(); Self::MAX_CHARS].map(|()| letters.next());
        (!sign.is_empty() && letters.next().is_none() && !sign.contains(misleads))
            .then_some(Self(kept))
    }

    /// An amount to print, with the formats of [`Money`].
    pub fn of(self, amount: impl Into<Money>) -> impl fmt::Display {
        Amount(self, amount.into())
    }

    /// With cents only if there are any: `€120`, `€99.50`.
    pub fn brief(self, amount: impl Into<Money>) -> String {
        self.of(amount).to_string().trim_end_matches(".00").into()
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().flatten().try_for_each(|letter| write!(f, "{letter}"))
    }
}

struct Amount(Currency, Money);

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(currency, amount) = self;
        let last = currency.0.into_iter().flatten().last();
        let is_word = last.is_some_and(|letter| letter.is_ascii_alphabetic() || letter == '.');
        amount.write(f, format_args!("{currency}{}", if is_word { "\u{a0}" } else { "" }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_stands_where_the_dollar_would_and_letters_stand_apart() {
        let [euro, franc] = ["€", "CHF"].map(|sign| Currency::new(sign).unwrap());
        assert_eq!(euro.of(Money::nearest(-1234.5)).to_string(), "−€1,234.50");
        assert_eq!(format!("{:+.0}", franc.of(Money::whole(12))), "+CHF\u{a0}12");
        assert_eq!(euro.brief(Money::whole(100)), "€100");
    }

    #[test]
    fn a_sign_that_could_mislead_is_refused() {
        for sign in ["", "dollars", "1", "-", "a b", "\u{202e}", "="] {
            assert_eq!(Currency::new(sign), None, "{sign}");
        }
    }
}
