use gramlet_check::{Document, Settings, Vocabulary};

use crate::{found, found_with, settings};

#[test]
fn listed_words_are_accepted_in_any_case() {
    let text = "Our mesage’s tone is a mesage-like Mesage.";
    assert!(!found(&text[..25]).is_empty());
    let settings = Settings {
        words: ["Mesage"].into_iter().collect(),
        ..settings()
    };
    assert!(found_with(text, &settings).is_empty());
}

#[test]
fn jargon_that_recurs_is_accepted_but_a_habitual_slip_is_not() {
    assert_eq!(found("We recieve the tensr.").len(), 2);
    let findings = found(&"We recieve the tensr. ".repeat(3));
    assert_eq!(findings.len(), 3);
    assert!(
        findings
            .iter()
            .all(|finding| finding.starts_with("recieve>receive"))
    );
}

#[test]
fn a_word_that_is_also_in_code_is_a_name_unless_it_is_a_plain_slip() {
    let findings = found("We recieve the tensr with recieve_tensr().");
    assert_eq!(findings.len(), 1);
    assert!(findings[0].starts_with("recieve>receive"));
}

#[test]
fn vocabulary_adds_up_over_documents() {
    let of = |text| Vocabulary::of(&Document::plain(text));
    let both = of("Zorblat’s qux, at http://a.org/quux.").merged(of("A zorblat-free Zorblat."));
    let counts: Vec<_> = both
        .by_frequency()
        .iter()
        .map(|each| (&*each.word, each.count))
        .collect();
    assert_eq!(counts, [("zorblat", 3), ("qux", 1)]);
    assert_eq!(both.accepted().collect::<Vec<_>>(), ["zorblat"]);
}

#[test]
fn a_passage_in_another_language_gets_one_note() {
    for passage in [
        "Wir fahren morgen mit dem Zug nach Hause. Sehr gut.\n\nDas Wetter ist heute nicht schön.",
        "Nous avons passé la journée dans le jardin. Il faisait très beau et les enfants jouaient.",
        "Mañana vamos a visitar el museo con los niños.",
        "Huomenna menemme junalla kotiin katsomaan isoäitiä.",
        "Завтра мы поедем домой на поезде.",
    ] {
        let findings = found(&format!("{passage}\n\nSo he have it."));
        let first = passage.split_inclusive('.').next().unwrap();
        assert_eq!(findings, [format!("{first}>"), "have>has!".into()]);
    }
}

#[test]
fn english_around_a_foreign_phrase_is_checked() {
    let findings = found("So he have written “je ne sais pas pourquoi” on the wall.");
    assert_eq!(findings, ["have>has!", "je ne sais pas pourquoi>"]);
}

#[test]
fn bad_spelling_and_names_are_not_another_language() {
    assert_eq!(found("I realy beleive goverment shuld chnage.").len(), 5);
    assert!(found("Ada de la Cruz, Jan van der Berg and Wei Xiong wrote it.").is_empty());
}

#[test]
fn comments_silence_findings() {
    for (text, expected) in [
        (
            "So he have it. <!-- gramlet-ignore -->\nIt is a apple.",
            vec!["a>an!"],
        ),
        (
            "So he have a apple. % gramlet-ignore a-an, spelling",
            vec!["have>has!"],
        ),
        (
            "// gramlet-ignore-next-line -- quoted\r\n\r\nSo he have it.\r\nIt is a apple.",
            vec!["a>an!"],
        ),
        (
            "{/* gramlet-off */}\nSo he have it.\n# gramlet-on\nIt is a apple.",
            vec!["a>an!"],
        ),
        ("gramlet-off he-have\n\nSo he have a apple.", vec!["a>an!"]),
        (
            "<!--gramlet-off grammar-->\nSo he have.\n<!--gramlet-on-->\nSo he have.",
            vec!["have>has!"],
        ),
        (
            "So he have `<!-- gramlet-ignore -->` or gramlet-off here.",
            vec!["have>has!"],
        ),
    ] {
        assert_eq!(found(text), expected, "{text}");
    }
}

#[test]
fn a_fix_that_would_join_the_cells_of_a_table_is_not_safe() {
    assert_eq!(found("word\tthe\tthe\tend"), ["the\tthe>the"]);
    assert!(found("It is the\n\tthe end of it.")[0].ends_with('!'));
}
