import { serve } from "./server.js";

const { address } = await serve();
console.log(`Open ${address} to play. Ctrl+C stops the server.`);
