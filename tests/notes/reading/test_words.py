"""Each row of the tables of cues and of vocabulary does what its example shows."""

from collections import Counter

import pytest

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import spoken
from theorykit.notes.reading.prose.account import Account
from theorykit.notes.reading.prose.cues import CUES, Cue
from theorykit.notes.reading.prose.tags import tagged
from theorykit.notes.reading.prose.vocabulary import COUNT, SHAPE, SPAN, WORDS


def first_spelling(row):
    return row.spellings.partition("|")[0] or row.means


@pytest.mark.parametrize("row", CUES, ids=first_spelling)
def test_the_example_of_a_cue_holds_it(read, row):
    assert any(sentence.has(row.cue) for sentence, _ in read(row.example).sentences)


@pytest.mark.parametrize("row", CUES, ids=first_spelling)
def test_every_spelling_of_a_cue_is_found_whole(row):
    for spelling in row.spellings.split("|"):
        tags = [tag for tag in tagged(spelling.replace("_", "⟦0⟧")) if tag.cue is not Cue.FORMULA]
        assert [tag.cue for tag in tags] == [row.cue], spelling


def test_a_size_before_a_plural_is_a_count(read):
    _, context = read(COUNT.example).sentences[0]
    assert context.traits_of("n").issuperset(COUNT.traits)


def test_no_spelling_has_two_rows():
    for table in (CUES, WORDS):
        counts = Counter(spelling for row in table for spelling in row.spellings.split("|"))
        assert [spelling for spelling, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("word", [*WORDS, SHAPE, SPAN], ids=first_spelling)
def test_the_example_of_a_word_is_read_whole_and_grants_what_it_means(read, word):
    sentence, context = read(word.example).sentences[0]
    account = Account(sentence, Context())
    assert not word.spellings or word in [tag.word for tag in sentence.tags]
    assert all(map(account.is_whole, account.phrases))
    assert any(traits.issuperset(word.traits) for traits in context.traits.values())
    sure = [spoken(entry.core) for entry in context.entries if context.is_sure(entry)]
    assert word.means in sure or not (word.means or word.each or word.together)
