//! Takes the BOM and carriage returns off a file, so that no pass meets them, and puts them back.

#[derive(Debug, Default)]
pub(crate) struct LineEndings {
    bom: bool,
    /// Where, in the clean text, the line breaks that were CRLF are.
    crlf: Vec<usize>,
    /// New lines get CRLF.
    pub mostly_crlf: bool,
}

impl LineEndings {
    pub fn strip(text: &str) -> (String, Self) {
        let body = text.strip_prefix('\u{feff}').unwrap_or(text);
        let breaks = memchr::memmem::find_iter(body.as_bytes(), b"\r\n");
        let crlf: Vec<usize> = breaks.enumerate().map(|(removed, at)| at - removed).collect();
        let clean = if crlf.is_empty() { body.to_owned() } else { body.replace("\r\n", "\n") };
        let mostly_crlf = !crlf.is_empty() && crlf.len() * 2 >= clean.matches('\n').count();
        (clean, Self { bom: body.len() < text.len(), crlf, mostly_crlf })
    }

    pub fn has_crlf(&self) -> bool {
        !self.crlf.is_empty()
    }

    pub fn was_crlf(&self, offset: usize) -> bool {
        self.crlf.binary_search(&offset).is_ok()
    }

    /// `wants_crlf` is asked about the offset of each line break.
    pub fn restore(&self, clean: &str, wants_crlf: impl Fn(usize) -> bool) -> String {
        let mut text = String::from(if self.bom { "\u{feff}" } else { "" });
        let mut copied = 0;
        if self.has_crlf() || self.mostly_crlf {
            for at in memchr::memchr_iter(b'\n', clean.as_bytes()).filter(|&at| wants_crlf(at)) {
                text.extend([&clean[copied..at], "\r"]);
                copied = at;
            }
        }
        text + &clean[copied..]
    }
}
