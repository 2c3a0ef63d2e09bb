<HSReplay version="1.7">
<!-- A made-up game that is joined at its last action: a Fireball at a hero with 6 health. -->
<Game format="3" reconnecting="true">
<GameEntity id="1"><Tag tag="19" value="10"/><Tag tag="20" value="7"/></GameEntity>
<Player id="2" playerID="1" name="Zoë">
<Tag tag="23" value="1"/><Tag tag="24" value="1"/><Tag tag="26" value="4"/><Tag tag="27" value="4"/>
</Player>
<Player id="3" playerID="2" name="Bob"><Tag tag="26" value="3"/><Tag tag="27" value="6"/></Player>
<FullEntity id="4" cardID="HERO_08">
<Tag tag="49" value="1"/><Tag tag="50" value="1"/><Tag tag="45" value="30"/>
</FullEntity>
<FullEntity id="5" cardID="HERO_08bp">
<Tag tag="49" value="1"/><Tag tag="50" value="1"/><Tag tag="48" value="2"/>
</FullEntity>
<FullEntity id="6" cardID="HERO_01">
<Tag tag="49" value="1"/><Tag tag="50" value="2"/><Tag tag="45" value="30"/><Tag tag="44" value="24"/>
</FullEntity>
<FullEntity id="7" cardID="HERO_01bp">
<Tag tag="49" value="1"/><Tag tag="50" value="2"/><Tag tag="48" value="2"/>
</FullEntity>
<FullEntity id="8" cardID="VAN_CS2_029">
<Tag tag="49" value="3"/><Tag tag="50" value="1"/><Tag tag="48" value="4"/>
</FullEntity>
<Block entity="8" type="7" target="6">
<TagChange entity="2" tag="25" value="4"/>
<TagChange entity="2" tag="269" value="1"/>
<TagChange entity="6" tag="44" value="30"/>
<TagChange entity="8" tag="49" value="4"/>
<TagChange entity="3" tag="17" value="3"/>
</Block>
</Game>
</HSReplay>
