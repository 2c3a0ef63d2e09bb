//! The game's id of each card, without the `VAN_` of its Classic printing.

use stoker_engine::classic::CardId;

macro_rules! ids {
    ($($id:literal $card:ident)*) => {
        pub fn card(id: &str) -> Option<CardId> {
            match id {
                $($id => Some(CardId::$card),)*
                _ => None,
            }
        }
    };
}

ids! {
    "CS1_042" GoldshireFootman "CS1_069" FenCreeper "CS1_112" HolyNova "CS1_113" MindControl
    "CS1_129" InnerFire "CS1_130" HolySmite "CS1h_001" LesserHeal "CS2_003" MindVision
    "CS2_004" PowerWordShield "CS2_005" Claw "CS2_007" HealingTouch "CS2_008" Moonfire
    "CS2_009" MarkOfTheWild "CS2_011" SavageRoar "CS2_012" Swipe "CS2_013" WildGrowth
    "CS2_013t" ExcessMana "CS2_017" Shapeshift "CS2_022" Polymorph "CS2_023" ArcaneIntellect
    "CS2_024" Frostbolt "CS2_025" ArcaneExplosion "CS2_026" FrostNova "CS2_027" MirrorImage
    "CS2_028" Blizzard "CS2_029" Fireball "CS2_031" IceLance "CS2_032" Flamestrike
    "CS2_033" WaterElemental "CS2_034" Fireblast "CS2_037" FrostShock "CS2_038" AncestralSpirit
    "CS2_039" Windfury "CS2_041" AncestralHealing "CS2_042" FireElemental "CS2_045" RockbiterWeapon
    "CS2_046" Bloodlust "CS2_049" TotemicCall "CS2_050" SearingTotem "CS2_051" StoneclawTotem
    "CS2_052" WrathOfAirTotem "CS2_053" FarSight "CS2_056" LifeTap "CS2_057" ShadowBolt
    "CS2_059" BloodImp "CS2_061" DrainLife "CS2_062" Hellfire "CS2_063" Corruption
    "CS2_064" DreadInfernal "CS2_065" Voidwalker "CS2_072" Backstab "CS2_073" ColdBlood
    "CS2_074" DeadlyPoison "CS2_075" SinisterStrike "CS2_076" Assassinate "CS2_077" Sprint
    "CS2_080" AssassinsBlade "CS2_082" WickedKnife "CS2_083b" DaggerMastery "CS2_084" HuntersMark
    "CS2_087" BlessingOfMight "CS2_088" GuardianOfKings "CS2_089" HolyLight "CS2_091" LightsJustice
    "CS2_092" BlessingOfKings "CS2_093" Consecration "CS2_094" HammerOfWrath
    "CS2_097" TruesilverChampion "CS2_101" Reinforce "CS2_101t" SilverHandRecruit "CS2_102" ArmorUp
    "CS2_103" Charge "CS2_104" Rampage "CS2_105" HeroicStrike "CS2_106" FieryWarAxe
    "CS2_108" Execute "CS2_112" ArcaniteReaper "CS2_114" Cleave "CS2_117" EarthenRingFarseer
    "CS2_118" MagmaRager "CS2_119" OasisSnapjaw "CS2_120" RiverCrocolisk "CS2_121" FrostwolfGrunt
    "CS2_122" RaidLeader "CS2_124" Wolfrider "CS2_125" IronfurGrizzly "CS2_127" SilverbackPatriarch
    "CS2_131" StormwindKnight "CS2_141" IronforgeRifleman "CS2_142" KoboldGeomancer
    "CS2_146" SouthseaDeckhand "CS2_147" GnomishInventor "CS2_150" StormpikeCommando
    "CS2_151" SilverHandKnight "CS2_152" Squire "CS2_155" Archmage "CS2_161" RavenholdtAssassin
    "CS2_162" LordOfTheArena "CS2_168" MurlocRaider "CS2_169" YoungDragonhawk
    "CS2_171" StonetuskBoar "CS2_172" BloodfenRaptor "CS2_173" BluegillWarrior
    "CS2_179" SenjinShieldmasta "CS2_181" InjuredBlademaster "CS2_182" ChillwindYeti
    "CS2_186" WarGolem "CS2_187" BootyBayBodyguard "CS2_188" AbusiveSergeant "CS2_189" ElvenArcher
    "CS2_196" RazorfenHunter "CS2_197" OgreMagi "CS2_200" BoulderfistOgre "CS2_201" CoreHound
    "CS2_203" IronbeakOwl "CS2_213" RecklessRocketeer "CS2_221" SpitefulSmith
    "CS2_222" StormwindChampion "CS2_226" FrostwolfWarlord "CS2_227" VentureCoMercenary
    "CS2_231" Wisp "CS2_232" IronbarkProtector "CS2_233" BladeFlurry "CS2_234" ShadowWordPain
    "CS2_235" NorthshireCleric "CS2_236" DivineSpirit "CS2_237" StarvingBuzzard "CS2_boar" Boar
    "CS2_mirror" MirrorImageMinion "CS2_tk1" Sheep "DREAM_01" LaughingSister "DREAM_02" YseraAwakens
    "DREAM_03" EmeraldDrake "DREAM_04" Dream "DREAM_05" Nightmare "DS1_055" DarkscaleHealer
    "DS1_070" Houndmaster "DS1_175" TimberWolf "DS1_178" TundraRhino "DS1_183" MultiShot
    "DS1_184" Tracking "DS1_185" ArcaneShot "DS1_188" GladiatorsLongbow "DS1_233" MindBlast
    "DS1h_292" SteadyShot "EX1_001" Lightwarden "EX1_002" TheBlackKnight "EX1_004" YoungPriestess
    "EX1_005" BigGameHunter "EX1_006" AlarmOBot "EX1_007" AcolyteOfPain "EX1_008" ArgentSquire
    "EX1_009" AngryChicken "EX1_010" WorgenInfiltrator "EX1_011" VoodooDoctor
    "EX1_012" BloodmageThalnos "EX1_014" KingMukla "EX1_014t" Bananas "EX1_015" NoviceEngineer
    "EX1_016" SylvanasWindrunner "EX1_017" JunglePanther "EX1_019" ShatteredSunCleric
    "EX1_020" ScarletCrusader "EX1_021" ThrallmarFarseer "EX1_023" SilvermoonGuardian
    "EX1_025" DragonlingMechanic "EX1_025t" MechanicalDragonling "EX1_028" StranglethornTiger
    "EX1_029" LeperGnome "EX1_032" Sunwalker "EX1_033" WindfuryHarpy "EX1_043" TwilightDrake
    "EX1_044" QuestingAdventurer "EX1_045" AncientWatcher "EX1_046" DarkIronDwarf
    "EX1_048" Spellbreaker "EX1_049" YouthfulBrewmaster "EX1_050" ColdlightOracle
    "EX1_055" ManaAddict "EX1_057" AncientBrewmaster "EX1_058" SunfuryProtector
    "EX1_059" CrazedAlchemist "EX1_062" OldMurkEye "EX1_066" AcidicSwampOoze
    "EX1_067" ArgentCommander "EX1_076" PintSizedSummoner "EX1_080" Secretkeeper "EX1_082" MadBomber
    "EX1_083" TinkmasterOverspark "EX1_084" WarsongCommander "EX1_085" MindControlTech
    "EX1_089" ArcaneGolem "EX1_091" CabalShadowPriest "EX1_093" DefenderOfArgus
    "EX1_095" GadgetzanAuctioneer "EX1_096" LootHoarder "EX1_097" Abomination
    "EX1_100" LorewalkerCho "EX1_102" Demolisher "EX1_103" ColdlightSeer "EX1_105" MountainGiant
    "EX1_110" CairneBloodhoof "EX1_110t" BaineBloodhoof "EX1_112" GelbinMekkatorque
    "EX1_116" LeeroyJenkins "EX1_116t" WhelpLeeroy "EX1_124" Eviscerate "EX1_126" Betrayal
    "EX1_128" Conceal "EX1_129" FanOfKnives "EX1_130" NobleSacrifice "EX1_130a" Defender
    "EX1_131" DefiasRingleader "EX1_131t" DefiasBandit "EX1_132" EyeForAnEye
    "EX1_133" PerditionsBlade "EX1_134" Si7Agent "EX1_136" Redemption "EX1_137" Headcrack
    "EX1_144" Shadowstep "EX1_145" Preparation "EX1_154" Wrath "EX1_155" MarkOfNature
    "EX1_158" SoulOfTheForest "EX1_158t" Treant "EX1_160" PowerOfTheWild "EX1_160t" Panther
    "EX1_161" Naturalize "EX1_162" DireWolfAlpha "EX1_164" Nourish "EX1_165" DruidOfTheClaw
    "EX1_165t1" DruidOfTheClawCat "EX1_165t2" DruidOfTheClawBear "EX1_166" KeeperOfTheGrove
    "EX1_169" Innervate "EX1_170" EmperorCobra "EX1_173" Starfire "EX1_178" AncientOfWar
    "EX1_238" LightningBolt "EX1_241" LavaBurst "EX1_243" DustDevil "EX1_244" TotemicMight
    "EX1_245" EarthShock "EX1_246" Hex "EX1_247" StormforgedAxe "EX1_248" FeralSpirit
    "EX1_249" BaronGeddon "EX1_250" EarthElemental "EX1_251" ForkedLightning
    "EX1_258" UnboundElemental "EX1_259" LightningStorm "EX1_274" EtherealArcanist
    "EX1_275" ConeOfCold "EX1_277" ArcaneMissiles "EX1_278" Shiv "EX1_279" Pyroblast
    "EX1_283" FrostElemental "EX1_284" AzureDrake "EX1_287" Counterspell "EX1_289" IceBarrier
    "EX1_294" MirrorEntity "EX1_295" IceBlock "EX1_298" RagnarosTheFirelord "EX1_301" Felguard
    "EX1_302" MortalCoil "EX1_303" Shadowflame "EX1_304" VoidTerror "EX1_306" Succubus
    "EX1_308" Soulfire "EX1_309" SiphonSoul "EX1_310" Doomguard "EX1_312" TwistingNether
    "EX1_313" PitLord "EX1_315" SummoningPortal "EX1_316" PowerOverwhelming "EX1_317" SenseDemons
    "EX1_317t" WorthlessImp "EX1_319" FlameImp "EX1_320" BaneOfDoom "EX1_323" LordJaraxxus
    "EX1_323h" LordJaraxxusHero "EX1_323w" BloodFury "EX1_332" Silence "EX1_334" ShadowMadness
    "EX1_335" Lightspawn "EX1_339" Thoughtsteal "EX1_341" Lightwell "EX1_345" Mindgames
    "EX1_345t" ShadowOfNothing "EX1_349" DivineFavor "EX1_350" ProphetVelen "EX1_354" LayOnHands
    "EX1_355" BlessedChampion "EX1_360" Humility "EX1_362" ArgentProtector
    "EX1_363" BlessingOfWisdom "EX1_365" HolyWrath "EX1_366" SwordOfJustice
    "EX1_371" HandOfProtection "EX1_379" Repentance "EX1_382" AldorPeacekeeper
    "EX1_383" TirionFordring "EX1_383t" Ashbringer "EX1_384" AvengingWrath "EX1_390" TaurenWarrior
    "EX1_391" Slam "EX1_392" BattleRage "EX1_393" AmaniBerserker "EX1_396" MogushanWarden
    "EX1_398" ArathiWeaponsmith "EX1_398t" BattleAxe "EX1_399" GurubashiBerserker
    "EX1_400" Whirlwind "EX1_402" Armorsmith "EX1_405" Shieldbearer "EX1_407" Brawl
    "EX1_408" MortalStrike "EX1_409" Upgrade "EX1_409t" HeavyAxe "EX1_410" ShieldSlam
    "EX1_411" Gorehowl "EX1_412" RagingWorgen "EX1_414" GrommashHellscream
    "EX1_506" MurlocTidehunter "EX1_506a" MurlocScout "EX1_507" MurlocWarleader
    "EX1_508" GrimscaleOracle "EX1_509" MurlocTidecaller "EX1_522" PatientAssassin
    "EX1_531" ScavengingHyena "EX1_533" Misdirection "EX1_534" SavannahHighmane "EX1_534t" Hyena
    "EX1_536" EaglehornBow "EX1_537" ExplosiveShot "EX1_538" UnleashTheHounds "EX1_538t" Hound
    "EX1_539" KillCommand "EX1_543" KingKrush "EX1_544" Flare "EX1_549" BestialWrath
    "EX1_554" SnakeTrap "EX1_554t" Snake "EX1_556" HarvestGolem "EX1_557" NatPagle
    "EX1_558" HarrisonJones "EX1_559" ArchmageAntonidas "EX1_560" Nozdormu "EX1_561" Alexstrasza
    "EX1_562" Onyxia "EX1_563" Malygos "EX1_564" FacelessManipulator "EX1_565" FlametongueTotem
    "EX1_567" Doomhammer "EX1_570" Bite "EX1_571" ForceOfNature "EX1_572" Ysera "EX1_573" Cenarius
    "EX1_573t" TreantTaunt "EX1_575" ManaTideTotem "EX1_577" TheBeast "EX1_578" Savagery
    "EX1_581" Sap "EX1_582" DalaranMage "EX1_583" PriestessOfElune "EX1_584" AncientMage
    "EX1_586" SeaGiant "EX1_587" Windspeaker "EX1_590" BloodKnight "EX1_591" AuchenaiSoulpriest
    "EX1_593" Nightblade "EX1_594" Vaporize "EX1_595" CultMaster "EX1_596" Demonfire
    "EX1_597" ImpMaster "EX1_598" Imp "EX1_603" CruelTaskmaster "EX1_604" FrothingBerserker
    "EX1_606" ShieldBlock "EX1_607" InnerRage "EX1_608" SorcerersApprentice "EX1_609" Snipe
    "EX1_610" ExplosiveTrap "EX1_611" FreezingTrap "EX1_612" KirinTorMage "EX1_613" EdwinVancleef
    "EX1_614" IllidanStormrage "EX1_614t" FlameOfAzzinoth "EX1_616" ManaWraith "EX1_617" DeadlyShot
    "EX1_619" Equality "EX1_620" MoltenGiant "EX1_621" CircleOfHealing "EX1_622" ShadowWordDeath
    "EX1_623" TempleEnforcer "EX1_624" HolyFire "EX1_625" Shadowform "EX1_625t" MindSpike
    "EX1_625t2" MindShatter "EX1_626" MassDispel "EX1_finkle" FinkleEinhorn "EX1_tk11" SpiritWolf
    "EX1_tk28" Squirrel "EX1_tk29" Devilsaur "EX1_tk33" Inferno "EX1_tk34" Infernal
    "EX1_tk9" TreantCharge "EX1_tk9b" TreantCharge "GAME_005" TheCoin "GVG_018" MistressOfPain
    "HERO_01" GarroshHellscream "HERO_01bp" ArmorUp "HERO_02" Thrall "HERO_02bp" TotemicCall
    "HERO_03" ValeeraSanguinar "HERO_03bp" DaggerMastery "HERO_04" UtherLightbringer
    "HERO_04bp" Reinforce "HERO_05" Rexxar "HERO_05bp" SteadyShot "HERO_06" MalfurionStormrage
    "HERO_06bp" Shapeshift "HERO_07" Guldan "HERO_07bp" LifeTap "HERO_08" JainaProudmoore
    "HERO_08bp" Fireblast "HERO_09" AnduinWrynn "HERO_09bp" LesserHeal "Mekka1" HomingChicken
    "Mekka2" RepairBot "Mekka3" Emboldener3000 "Mekka4" Poultryizer "Mekka4t" Chicken
    "NEW1_003" SacrificialPact "NEW1_004" Vanish "NEW1_005" Kidnapper "NEW1_007" Starfall
    "NEW1_008" AncientOfLore "NEW1_009" HealingTotem "NEW1_010" AlakirTheWindlord
    "NEW1_011" KorkronElite "NEW1_012" ManaWyrm "NEW1_014" MasterOfDisguise
    "NEW1_016" CaptainsParrot "NEW1_017" HungryCrab "NEW1_018" BloodsailRaider
    "NEW1_019" KnifeJuggler "NEW1_020" WildPyromancer "NEW1_021" Doomsayer "NEW1_022" DreadCorsair
    "NEW1_023" FaerieDragon "NEW1_024" CaptainGreenskin "NEW1_025" BloodsailCorsair
    "NEW1_026" VioletTeacher "NEW1_026t" VioletApprentice "NEW1_027" SouthseaCaptain
    "NEW1_029" MillhouseManastorm "NEW1_030" Deathwing "NEW1_031" AnimalCompanion "NEW1_032" Misha
    "NEW1_033" Leokk "NEW1_034" Huffer "NEW1_036" CommandingShout "NEW1_037" MasterSwordsmith
    "NEW1_038" Gruul "NEW1_040" Hogger "NEW1_040t" Gnoll "NEW1_041" StampedingKodo
    "PRO_001" EliteTaurenChieftain "PRO_001a" IAmMurloc "PRO_001at" Murloc "PRO_001b" RoguesDoIt
    "PRO_001c" PowerOfTheHorde "ds1_whelptoken" WhelpOnyxia "hexfrog" Frog "skele21" DamagedGolem
    "tt_004" FlesheatingGhoul "tt_010" Spellbender "tt_010a" SpellbenderMinion

    // Curse of Naxxramas, and Goblins vs Gnomes.
    "FP1_001" ZombieChow "FP1_002" HauntedCreeper "FP1_002t" SpectralSpider "FP1_003" EchoingOoze
    "FP1_004" MadScientist "FP1_005" ShadeOfNaxxramas "FP1_007" NerubianEgg "FP1_007t" Nerubian
    "FP1_008" SpectralKnight "FP1_009" Deathlord "FP1_010" Maexxna "FP1_011" Webspinner
    "FP1_012" SludgeBelcher "FP1_012t" Slime "FP1_013" Kelthuzad "FP1_014" Stalagg
    "FP1_014t" Thaddius "FP1_015" Feugen "FP1_016" WailingSoul "FP1_017" NerubarWeblord
    "FP1_018" Duplicate "FP1_019" PoisonSeeds "FP1_019t" TreantPoisonSeeds "FP1_020" Avenge
    "FP1_021" DeathsBite "FP1_022" Voidcaller "FP1_023" DarkCultist "FP1_024" UnstableGhoul
    "FP1_025" Reincarnate "FP1_026" AnubarAmbusher "FP1_027" StoneskinGargoyle "FP1_028" Undertaker
    "FP1_029" DancingSwords "FP1_030" Loatheb "FP1_031" BaronRivendare "GVG_001" Flamecannon
    "GVG_002" Snowchugger "GVG_003" UnstablePortal "GVG_004" GoblinBlastmage "GVG_005" EchoOfMedivh
    "GVG_006" Mechwarper "GVG_007" FlameLeviathan "GVG_008" Lightbomb "GVG_009" Shadowbomber
    "GVG_010" VelensChosen "GVG_011" Shrinkmeister "GVG_012" LightOfTheNaaru "GVG_013" Cogmaster
    "GVG_014" Voljin "GVG_015" Darkbomb "GVG_016" FelReaver "GVG_017" CallPet "GVG_019" Demonheart
    "GVG_020" FelCannon "GVG_021" Malganis "GVG_022" TinkersSharpswordOil "GVG_023" GoblinAutoBarber
    "GVG_024" CogmastersWrench "GVG_025" OneEyedCheat "GVG_026" FeignDeath "GVG_027" IronSensei
    "GVG_028" TradePrinceGallywix "GVG_028t" GallywixsCoin "GVG_029" AncestorsCall
    "GVG_030" AnodizedRoboCub "GVG_031" Recycle "GVG_032" GroveTender "GVG_033" TreeOfLife
    "GVG_034" MechBearCat "GVG_035" Malorne "GVG_036" Powermace "GVG_037" WhirlingZapOMatic
    "GVG_038" Crackle "GVG_039" VitalityTotem "GVG_040" SiltfinSpiritwalker "GVG_041" DarkWispers
    "GVG_042" Neptulon "GVG_043" Glaivezooka "GVG_044" SpiderTank "GVG_045" ImpLosion
    "GVG_045t" ImpImplosion "GVG_046" KingOfBeasts "GVG_047" Sabotage "GVG_048" MetaltoothLeaper
    "GVG_049" Gahzrilla "GVG_050" BouncingBlade "GVG_051" Warbot "GVG_052" Crush
    "GVG_053" Shieldmaiden "GVG_054" OgreWarmaul "GVG_055" ScrewjankClunker "GVG_056" IronJuggernaut
    "GVG_056t" BurrowingMine "GVG_057" SealOfLight "GVG_058" ShieldedMinibot "GVG_059" Coghammer
    "GVG_060" Quartermaster "GVG_061" MusterForBattle "GVG_062" CobaltGuardian
    "GVG_063" BolvarFordragon "GVG_064" Puddlestomper "GVG_065" OgreBrute "GVG_066" DunemaulShaman
    "GVG_067" StonesplinterTrogg "GVG_068" BurlyRockjawTrogg "GVG_069" AntiqueHealbot
    "GVG_070" SaltyDog "GVG_071" LostTallstrider "GVG_072" Shadowboxer "GVG_073" CobraShot
    "GVG_074" KezanMystic "GVG_075" ShipsCannon "GVG_076" ExplosiveSheep "GVG_077" AnimaGolem
    "GVG_078" MechanicalYeti "GVG_079" ForceTankMax "GVG_080" DruidOfTheFang
    "GVG_080t" DruidOfTheFangCobra "GVG_081" GilblinStalker "GVG_082" ClockworkGnome
    "GVG_083" UpgradedRepairBot "GVG_084" FlyingMachine "GVG_085" AnnoyOTron "GVG_086" SiegeEngine
    "GVG_087" SteamwheedleSniper "GVG_088" OgreNinja "GVG_089" Illuminator "GVG_090" MadderBomber
    "GVG_091" ArcaneNullifierX21 "GVG_092" GnomishExperimenter "GVG_092t" ChickenExperimenter
    "GVG_093" TargetDummy "GVG_094" Jeeves "GVG_095" GoblinSapper "GVG_096" PilotedShredder
    "GVG_097" LilExorcist "GVG_098" GnomereganInfantry "GVG_099" BombLobber
    "GVG_100" FloatingWatcher "GVG_101" ScarletPurifier "GVG_102" TinkertownTechnician
    "GVG_103" MicroMachine "GVG_104" Hobgoblin "GVG_105" PilotedSkyGolem "GVG_106" Junkbot
    "GVG_107" EnhanceOMechano "GVG_108" Recombobulator "GVG_109" MiniMage "GVG_110" DrBoom
    "GVG_110t" BoomBot "GVG_111" MimironsHead "GVG_111t" V07Tr0n "GVG_112" MogorTheOgre
    "GVG_113" FoeReaper4000 "GVG_114" SneedsOldShredder "GVG_115" Toshley
    "GVG_116" MekgineerThermaplugg "GVG_117" Gazlowe "GVG_118" TroggzorTheEarthinator
    "GVG_119" Blingtron3000 "GVG_120" HemetNesingwary "GVG_121" ClockworkGiant
    "GVG_122" WeeSpellstopper "GVG_123" SootSpewer "PART_001" ArmorPlating "PART_002" TimeRewinder
    "PART_003" RustyHorn "PART_004" FinickyCloakfield "PART_005" EmergencyCoolant
    "PART_006" ReversingSwitch "PART_007" WhirlingBlades
}
