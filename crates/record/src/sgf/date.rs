//! Dates as `DT` has them: `2024-03-09`.

use crate::text::number;

/// A date that starts with its year, such as `2024.03.09`, `2024/3/9 10:00` or `2024.03.??`, in
/// SGF's spelling. What follows the date stays, and so does any other text: `09/03/2024` may be
/// March or September.
pub(crate) fn standard(text: &str) -> String {
    respelled(text).unwrap_or_else(|| text.into())
}

fn respelled(text: &str) -> Option<String> {
    let (year, mut rest) = text.split_at_checked(4)?;
    let mut date = number(year).map(|_| String::from(year))?;
    let mut is_known = true;
    for (separator, most) in [('年', 12), ('月', 31)] {
        let Some(field) = rest.strip_prefix(['.', '/', '-', separator]) else { break };
        rest = field.trim_start_matches(|c: char| c.is_ascii_digit() || c == '?');
        match &field[..field.len() - rest.len()] {
            "" | "??" => is_known = false,
            digits => {
                let value =
                    number(digits).filter(|value| is_known && (1..=most).contains(value))?;
                date += &format!("-{value:02}");
            }
        }
    }
    let rest = rest.strip_prefix('日').unwrap_or(rest);
    (rest.is_empty() || rest.starts_with([' ', ',', 'T'])).then(|| date + rest)
}
