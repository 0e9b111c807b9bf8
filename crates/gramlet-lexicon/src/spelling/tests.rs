use proptest::prelude::*;

use super::*;
use Dialect::*;

/// Judges the word in brackets among its neighbours: "the [wrod] is".
fn judge(phrase: &str, dialect: Dialect) -> Option<(String, Fault)> {
    let [before, word, after] = phrase.split(['[', ']']).map(str::trim).collect::<Vec<_>>()[..]
    else {
        return judge(&format!("[{phrase}]"), dialect);
    };
    let found = misspelling(word, dialect, Context { before, after })
        .filter(|found| found.chance >= 0.5)?;
    Some((found.suggestions[0].word.clone(), found.fault))
}

fn assert_corrected(cases: &[(&str, &str)], dialect: Dialect, fault: Fault) {
    let found: Vec<_> = cases
        .iter()
        .map(|(typed, _)| (*typed, judge(typed, dialect)))
        .collect();
    let wanted: Vec<_> = cases
        .iter()
        .map(|&(typed, meant)| (typed, Some((meant.to_owned(), fault))))
        .collect();
    assert_eq!(found, wanted);
}

#[test]
fn slips_are_corrected_and_keep_their_shape() {
    let cases = [
        ("teh", "the"),
        ("widht", "width"),
        ("entrence", "entrance"),
        ("truely", "truly"),
        ("stoped", "stopped"),
        ("wether", "whether"),
        ("fotografy", "photography"),
        ("dont", "don't"),
        ("did’nt", "didn’t"),
        ("Becuase", "Because"),
        ("the [Norwegan] flag", "Norwegian"),
        ("well-knwon", "well-known"),
        ("goverment's", "government's"),
    ];
    assert_corrected(&cases, Any, Fault::Letters);
}

#[test]
fn neighbours_choose_between_corrections() {
    assert_corrected(
        &[
            ("in [whch] the", "which"),
            ("very [mch] more", "much"),
            ("a [mtch] for", "match"),
        ],
        Any,
        Fault::Letters,
    );
}

#[test]
fn regular_endings_on_irregular_words_are_corrected() {
    let cases = [
        ("goed", "went"),
        ("buyed", "bought"),
        ("childs", "children"),
        ("informations", "information"),
        ("beautifulest", "most beautiful"),
    ];
    assert_corrected(&cases, Any, Fault::Inflection);
}

#[test]
fn words_run_together_are_parted() {
    assert_corrected(
        &[
            ("alot", "a lot"),
            ("infront", "in front"),
            ("Ofcourse", "Of course"),
        ],
        Any,
        Fault::RunTogether,
    );
}

#[test]
fn names_get_their_capital() {
    assert_corrected(
        &[
            ("english", "English"),
            ("tuesday", "Tuesday"),
            ("europe", "Europe"),
        ],
        Any,
        Fault::Capital,
    );
}

#[test]
fn another_dialect_is_respelled_outside_names() {
    assert_corrected(
        &[
            ("colours", "colors"),
            ("tyre", "tire"),
            ("Centred", "Centered"),
        ],
        Us,
        Fault::Dialect,
    );
    assert_corrected(
        &[("traveled", "travelled"), ("defense", "defence")],
        Gb,
        Fault::Dialect,
    );
    assert_eq!(judge("the [Labour] Party", Us), None);
    assert_eq!(judge("colours", Any), None);
}

#[test]
fn names_jargon_and_coinages_are_left_alone() {
    let words = "THD GPUs getElementById größe n't 's mockable unsandboxed reparsing pagecache json zxcvbn \
        Okonkwo socio-economic O'Brien cc'd fiancé hippocampal foci schemas nterms dlopen cyclin x";
    let flagged: Vec<_> = words
        .split(' ')
        .filter(|word| is_misspelled(word, Any))
        .collect();
    assert_eq!(flagged, [""; 0]);
    assert_eq!(judge("Vespula [germanica] nests", Any), None);
    assert_eq!(judge("Anna [Jonsen] said", Any), None);
}

#[test]
fn a_persons_name_is_not_respelled_as_another() {
    for name in [
        "[Alexandre] Duval",
        "by [Alexandre] Duval,",
        "by [Christiane] Nüsslein-Volhard",
        "[Konstantin] Shatilov",
    ] {
        assert_eq!(judge(name, Any), None, "{name}");
    }
}

#[test]
fn slips_beside_other_capitals_are_corrected() {
    let cases = [
        ("[Becuase] Duval", "Because"),
        ("Great [Britian] is", "Britain"),
        ("the [Soveit] Union", "Soviet"),
        ("in [Soveit] Russia", "Soviet"),
        // These end as the name of a species does, but follow no genus.
        ("However, [becaus] it", "because"),
        ("Sadly, [womens] are", "women"),
    ];
    for (typed, meant) in cases {
        assert_eq!(
            judge(typed, Any).map(|found| found.0).as_deref(),
            Some(meant),
            "{typed}"
        );
    }
}

#[test]
fn known_words_have_suggestions_too() {
    let found = suggest("form", Any, 5);
    assert!(
        found.iter().any(|suggestion| suggestion.word == "from"),
        "{found:?}"
    );
    assert!(
        found
            .iter()
            .all(|suggestion| suggestion.word != "form" && suggestion.score <= 0.0)
    );
}

#[test]
fn rude_words_are_not_suggested() {
    assert!(
        suggest("shitt", Any, 20)
            .iter()
            .all(|suggestion| suggestion.word != "shit")
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gets_a_sound_answer(word in "[a-eisA-Céßİ'’-]{0,12}|\\PC{0,40}") {
        crate::indefinite_article(&word);
        prop_assert!(suggest(&word, Any, 3).iter().all(|suggestion| suggestion.word != word));
        if let Some(found) = misspelling(&word, Us, Context::default()) {
            prop_assert!((0.0..=1.0).contains(&found.chance) && !found.suggestions.is_empty());
        }
    }
}
