//! From a word to its lemmas, and from a lemma to its forms.

use crate::recent::look_up;
use crate::tables::{Rewrite, Table, embedded_fst};
use crate::{Dialect, Tag, is_word};

static ANALYSES: Table = embedded_fst!("analyses.fst");
static INFLECTIONS: Table = embedded_fst!("inflections.fst");
static REWRITES: &[u8] = include_bytes!("../data/words/rewrites.bin");

/// One way to read a word: "sat" is the past tense of "sit".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The dictionary form.
    pub lemma: String,
    /// Which of its forms the word is.
    pub tag: Tag,
}

/// A lowercase word's readings as a common noun, verb, adjective or adverb, with the lemma that has
/// most senses first. "Be", "have" and "do" are verbs; modals and other function words are not here.
pub fn analyses(lowercase: &str) -> impl Iterator<Item = Analysis> {
    rewrites(&ANALYSES, lowercase).map(|rewrite| Analysis {
        lemma: rewrite.apply(lowercase),
        tag: rewrite.tag,
    })
}

/// The tags of [`analyses`], without the cost of making their lemmas.
pub(crate) fn analysis_tags(lowercase: &str) -> impl Iterator<Item = Tag> {
    rewrites(&ANALYSES, lowercase).map(|rewrite| rewrite.tag)
}

/// The usual form of a lowercase lemma, if it has one: "advice" has no plural, and "careful" no
/// comparative. For "be", the past is "was" and the present "are".
pub fn inflect(lemma: &str, tag: Tag, dialect: Dialect) -> Option<String> {
    // A lemma of another dialect has no forms in this one, and keeps its own.
    let mut all = inflections(lemma, tag).peekable();
    let usual = all.peek().cloned();
    all.find(|form| is_word(form, dialect)).or(usual)
}

/// Every form of a lowercase lemma with this tag in any dialect, the usual one first.
fn inflections(lemma: &str, tag: Tag) -> impl Iterator<Item = String> {
    rewrites(&INFLECTIONS, lemma)
        .filter(move |rewrite| rewrite.tag == tag)
        .map(|rewrite| rewrite.apply(lemma))
}

/// The other forms of whatever a lowercase word is a form of: "sit" gives "sits", "sat" and
/// "sitting".
pub fn other_forms(lowercase: &str, dialect: Dialect) -> Vec<String> {
    let mut forms = Vec::new();
    for Analysis { lemma, tag } in analyses(lowercase) {
        let same_class = |other: Tag| other.name()[..2] == tag.name()[..2];
        for rewrite in rewrites(&INFLECTIONS, &lemma).filter(|rewrite| same_class(rewrite.tag)) {
            let form = rewrite.apply(&lemma);
            if form != lowercase && !forms.contains(&form) && is_word(&form, dialect) {
                forms.push(form);
            }
        }
    }
    forms
}

fn rewrites(table: &'static Table, word: &str) -> impl Iterator<Item = Rewrite<'static>> + use<> {
    let list = look_up(table, word).and_then(|offset| REWRITES.get(offset as usize..));
    Rewrite::unpack(list.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use Tag::*;

    fn readings(word: &str) -> Vec<String> {
        analyses(word)
            .map(|found| format!("{}/{}", found.lemma, found.tag))
            .collect()
    }

    #[test]
    fn words_are_analysed() {
        assert_eq!(readings("took"), ["take/VBD"]);
        assert_eq!(readings("overtaken"), ["overtake/VBN"]);
        assert_eq!(readings("hoped"), ["hope/VBD", "hope/VBN"]);
        assert_eq!(readings("children"), ["child/NNS"]);
        assert_eq!(readings("years"), ["year/NNS"]);
        assert_eq!(readings("news"), ["news/NN"]);
        assert_eq!(readings("are"), ["be/VBP"]);
        assert_eq!(readings("biggest"), ["big/JJS"]);
        assert_eq!(readings("the"), [""; 0]);
        assert_eq!(readings("saw")[0], "see/VBD");
    }

    #[test]
    fn lemmas_are_inflected() {
        for (lemma, tag, form) in [
            ("sit", VBG, Some("sitting")),
            ("hop", VBD, Some("hopped")),
            ("visit", VBD, Some("visited")),
            ("panic", VBG, Some("panicking")),
            ("die", VBG, Some("dying")),
            ("singe", VBG, Some("singeing")),
            ("go", VBZ, Some("goes")),
            ("try", VBZ, Some("tries")),
            ("swim", VBN, Some("swum")),
            ("reset", VBD, Some("reset")),
            ("refactor", VBD, Some("refactored")),
            ("policewoman", NNS, Some("policewomen")),
            ("human", NNS, Some("humans")),
            ("analysis", NNS, Some("analyses")),
            ("potato", NNS, Some("potatoes")),
            ("sheep", NNS, Some("sheep")),
            ("advice", NNS, None),
            ("happy", JJR, Some("happier")),
            ("good", JJS, Some("best")),
            ("careful", JJR, None),
        ] {
            assert_eq!(
                inflect(lemma, tag, Dialect::Any).as_deref(),
                form,
                "{lemma} {tag}"
            );
        }
    }

    #[test]
    fn forms_follow_the_dialect() {
        assert_eq!(inflect("travel", VBD, Dialect::Us).unwrap(), "traveled");
        assert_eq!(inflect("travel", VBD, Dialect::Gb).unwrap(), "travelled");
        assert_eq!(inflect("colour", VBD, Dialect::Us).unwrap(), "coloured");
    }

    #[test]
    fn other_forms_stay_within_the_word_class() {
        assert_eq!(other_forms("sit", Dialect::Any), ["sits", "sat", "sitting"]);
        assert_eq!(
            other_forms("is", Dialect::Any),
            ["be", "are", "am", "was", "were", "been", "being"]
        );
        assert!(!other_forms("cleaner", Dialect::Any).contains(&"cleaned".to_owned()));
    }
}
