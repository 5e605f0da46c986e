// boardgame.io at its best: no undo, and no log in the game's state of about 3 KB.
// It keeps its matches in memory or, given a folder, in its own file store, which does not sync to disk.

const { ActivePlayers } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const character = (number) => ({
  name: `Character ${number}`,
  description: "Stitched together from whatever the night had left over, and rather proud of it. ".repeat(3),
  stats: { physical: 3, mental: 3, social: 2 },
  traits: [1, 2, 3].map((bonus) => ({ text: "When the lights go out and somebody has to go first", stat: "physical", bonus })),
  health: 999,
  secret: "Something that only its own player and the GM may know.",
});

const game = {
  name: "table",
  disableUndo: true,
  setup: () => ({ characters: [1, 2, 3, 4].map(character), notes: "For the GM alone. ".repeat(10), called: null, roll: null }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    call({ G }, actor, target) {
      G.called = { actor, target };
    },
    roll({ G, random }) {
      const [{ target }, faces] = [G.called, random.D6(5)];
      G.called = null;
      G.roll = { target, faces };
      G.characters[target].health -= 1 + faces.filter((face) => face >= 5).length;
    },
  },
  playerView({ G, playerID }) {
    if (playerID === "0") return G;
    const characters = G.characters.map((one, at) => (at + 1 === Number(playerID) ? one : { ...one, secret: null }));
    return { ...G, characters, notes: null };
  },
};

const dir = process.argv[2];

Server({ games: [game], origins: false, db: dir && new FlatFile({ dir }) })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));

process.stdin.on("end", process.exit).resume();
