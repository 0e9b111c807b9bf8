//! Builds gramlet's tables, and measures gramlet. Run it as `cargo xtask`.

mod bench;
mod edit_tagger;
mod evaluation;
mod files;
mod fuzz;
mod lexicon;
mod pos_tagger;
mod rules;
mod server;
mod soak;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Measure the hybrid engine, or a part of it, on learners' text and on edited prose
    Accuracy(evaluation::accuracy::Args),
    /// Measure the lm engine with each model, and write the docs' table
    LanguageModels(evaluation::language_models::Args),
    /// The steps of training the edit tagger that training/ calls
    #[command(subcommand)]
    EditTagger(edit_tagger::Step),
    /// Compile the word tables from SCOWL, WordNet and the clean text
    Lexicon(lexicon::Args),
    /// Measure the inflections and the spelling against their yardsticks
    LexiconScore(lexicon::yardsticks::Args),
    /// Put the HTTP server under 32 clients at once, and check every answer
    Soak(soak::Args),
    /// Time each engine, interface and format, beside LanguageTool and Harper
    Bench(bench::Args),
    /// Compile the word senses from WordNet
    Senses(lexicon::senses::Args),
    /// Train the part-of-speech tagger
    PosTrain(pos_tagger::Args),
    /// Measure the part-of-speech tagger on the treebank's dev and test parts
    PosScore(pos_tagger::Args),
    /// Try the rule files on disk on their examples, a corpus or a table of sentences
    Rules(rules::Args),
    /// Feed damaged input to the parsers, and check what must hold of their results
    Fuzz(fuzz::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Accuracy(args) => evaluation::accuracy::run(&args),
        Task::LanguageModels(args) => evaluation::language_models::run(&args),
        Task::EditTagger(step) => edit_tagger::run(&step),
        Task::Lexicon(args) => lexicon::run(&args),
        Task::LexiconScore(args) => lexicon::yardsticks::run(&args),
        Task::Soak(args) => soak::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Senses(args) => lexicon::senses::run(&args),
        Task::PosTrain(args) => pos_tagger::train(&args),
        Task::PosScore(args) => pos_tagger::score(&args),
        Task::Rules(args) => rules::run(&args),
        Task::Fuzz(args) => fuzz::run(&args),
    }
}
