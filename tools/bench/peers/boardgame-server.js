// node boardgame-server.js [FOLDER]: with a folder, matches are kept in files.

import { FlatFile, Server } from "boardgame.io/dist/cjs/server.js";
import { byDefault, lenient } from "./boardgame-game.js";

const dir = process.argv[2];
const db = dir ? new FlatFile({ dir }) : undefined;
const server = Server({ games: [byDefault, lenient], origins: [], db });
// It hands `port` to Node's `listen` as it is, and has no other way to name a host.
const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
const { address, port } = appServer.address();
process.stdout.write(`http://${address}:${port}\n`);
