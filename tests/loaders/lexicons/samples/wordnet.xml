<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "absent.dtd">
<LexicalResource>
  <Lexicon id="tea" label="Tea words" language="cmn-Hant" email="" license="CC0" version="1">
    <LexicalEntry id="e1"><Lemma writtenForm="綠茶" partOfSpeech="n"/><Sense id="e1-1" synset="green"/></LexicalEntry>
    <LexicalEntry id="e2"><Lemma writtenForm="茶" partOfSpeech="n"/><Sense id="e2-1" synset="any"/></LexicalEntry>
    <LexicalEntry id="e3"><Lemma writtenForm="濃" partOfSpeech="a"/>
      <Sense id="e3-1" synset="strong">
        <SenseRelation relType="antonym" target="e4-1"/>
        <SenseRelation relType="derivation" target="e5-1"/>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="e4"><Lemma writtenForm="淡" partOfSpeech="a"/><Sense id="e4-1" synset="weak"/></LexicalEntry>
    <LexicalEntry id="e5"><Lemma writtenForm="濃度" partOfSpeech="n"/><Sense id="e5-1" synset="strength"/></LexicalEntry>
    <Synset id="green" ili="" partOfSpeech="n"><Definition>不发酵的茶</Definition></Synset>
    <Synset id="any" ili="" partOfSpeech="n"><SynsetRelation relType="hyponym" target="green"/></Synset>
    <Synset id="strong" ili="" partOfSpeech="s"/>
    <Synset id="weak" ili="" partOfSpeech="a"/>
    <Synset id="strength" ili="" partOfSpeech="n"><SynsetRelation relType="attribute" target="strong"/></Synset>
  </Lexicon>
  <Lexicon id="tea-en" label="Tea words in English" language="en" email="" license="MIT" version="1">
    <LexicalEntry id="f1"><Lemma writtenForm="tea" partOfSpeech="n"/><Sense id="f1-1" synset="any"/></LexicalEntry>
  </Lexicon>
</LexicalResource>
