//! A product's demand in a scenario file.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::{MAX_FACTOR, broken, numbers, object};
use crate::sim::fields::Fields;
use crate::sim::grocery::truth::{Craze, Secret};
use crate::sim::grocery::{Demand, Law, MAX_ORDER, Outlook, Prior};
use crate::sim::product_list::Adjustments;
use crate::sim::{InputError, MAX_STEPS};

const MEAN: RangeInclusive<f64> = 0.01..=1e6;
const ELASTICITY: RangeInclusive<f64> = 0.0..=10.0;
/// What the player is told of a hidden uniform law. Its real ends would give the mean away.
const WIDEST_UNIFORM: Law = Law::Uniform { low: 0, high: 1000 };

const FIELDS: [&str; 11] = [
    "law",
    "elasticity",
    "hidden",
    "mean",
    "dispersion",
    "low",
    "high",
    "mean_range",
    "elasticity_range",
    "drift",
    "craze",
];

pub fn read<'a>(
    fields: Fields<'a>,
    adjustments: &mut Adjustments<'a>,
) -> Result<(Outlook, Secret), InputError> {
    adjustments.ignored.extend(fields.unknown(&FIELDS));
    let (law, mean, unused) = law(fields)?;
    let given = |name: &&'a str| fields.get(name).value.is_some();
    adjustments.ignored.extend(unused.iter().copied().filter(given));
    let elasticity = fields.get("elasticity").number(ELASTICITY)?.unwrap_or(2.0);
    let demand = Demand { law, mean, elasticity };
    if fields.get("hidden").read("true or false", Value::as_bool)? != Some(true) {
        adjustments.ignored.extend(["mean_range", "elasticity_range"].into_iter().filter(given));
        return match ["drift", "craze"].into_iter().find(given) {
            Some(name) => Err(broken(name, "left out unless hidden is true")),
            None => Ok((Outlook::Known(demand), Secret { demand, craze: None })),
        };
    }
    let prior = Prior {
        law: if matches!(law, Law::Uniform { .. }) { WIDEST_UNIFORM } else { law },
        mean: public_range(fields, "mean_range", MEAN, mean)?,
        elasticity: public_range(fields, "elasticity_range", ELASTICITY, elasticity)?,
        drift: fields.get("drift").number(0.0..=0.2)?.unwrap_or(0.0),
    };
    let craze = object(fields.get("craze"), "craze", craze)?;
    Ok((Outlook::Hidden(prior), Secret { demand, craze }))
}

/// The law, its mean, and the fields that belong to other laws.
fn law(fields: Fields<'_>) -> Result<(Law, f64, &'static [&'static str]), InputError> {
    let mean = || fields.get("mean").required(|field| field.number(MEAN));
    Ok(match fields.get("law").choice(&Law::NAMES)?.unwrap_or("poisson") {
        "uniform" => {
            let low = fields.get("low").required(|field| field.whole(0..=MAX_ORDER))?;
            let high = fields.get("high").required(|field| field.whole(low.max(1)..=MAX_ORDER))?;
            (Law::Uniform { low, high }, f64::from(low + high) / 2.0, &["mean", "dispersion"])
        }
        "negative_binomial" => {
            let dispersion = fields.get("dispersion").required(|field| field.number(0.5..=1e6))?;
            (Law::NegativeBinomial { dispersion }, mean()?, &["low", "high"])
        }
        "fixed" => (Law::Fixed, mean()?, &["dispersion", "low", "high"]),
        _ => (Law::Poisson, mean()?, &["dispersion", "low", "high"]),
    })
}

fn public_range(
    fields: Fields<'_>,
    name: &'static str,
    limits: RangeInclusive<f64>,
    real: f64,
) -> Result<RangeInclusive<f64>, InputError> {
    let range = numbers(fields.get(name), limits.clone())?.map_or(limits, |[low, high]| low..=high);
    if range.contains(&real) {
        Ok(range)
    } else {
        Err(broken(name, "a lowest and a highest value, with the real one between them"))
    }
}

fn craze(fields: Fields<'_>) -> Result<Craze, InputError> {
    fields.deny_unknown(&["peak_day", "days", "factor"])?;
    let day = |name| fields.get(name).required(|field| field.whole(1..=MAX_STEPS));
    Ok(Craze {
        peak_day: day("peak_day")?,
        days: day("days")?,
        factor: fields.get("factor").required(|field| field.number(0.01..=MAX_FACTOR))?,
    })
}

pub fn write(outlook: &Outlook, Secret { demand, craze }: &Secret) -> Value {
    let mut json = json!({"law": demand.law.name()});
    if let Law::Uniform { low, high } = demand.law {
        (json["low"], json["high"]) = (low.into(), high.into());
    } else {
        json["mean"] = demand.mean.into();
    }
    if let Law::NegativeBinomial { dispersion } = demand.law {
        json["dispersion"] = dispersion.into();
    }
    json["elasticity"] = demand.elasticity.into();
    json["hidden"] = matches!(outlook, Outlook::Hidden(_)).into();
    if let Outlook::Hidden(Prior { mean, elasticity, drift, .. }) = outlook {
        json["mean_range"] = json!([mean.start(), mean.end()]);
        json["elasticity_range"] = json!([elasticity.start(), elasticity.end()]);
        json["drift"] = (*drift).into();
    }
    if let Some(Craze { peak_day, days, factor }) = craze {
        json["craze"] = json!({"peak_day": peak_day, "days": days, "factor": factor});
    }
    json
}
