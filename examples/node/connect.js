// Makes a client whose calls have a deadline and are retried.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

const definition = loadSync("gridtrace/v1/service.proto", {
  includeDirs: [fileURLToPath(new URL("../../proto", import.meta.url))],
  longs: Number,
  defaults: true,
});
const api = /** @type {import("./gen/service.js").ProtoGrpcType} */ (/** @type {unknown} */ (grpc.loadPackageDefinition(definition)));

const serviceConfig = new URL("../../deploy/service-config.json", import.meta.url);
const options = {
  "grpc.service_config": readFileSync(serviceConfig, "utf8"),
  "grpc.per_rpc_retry_buffer_size": 65 << 20, // a larger request is never retried
  "grpc.retry_buffer_size": 1 << 30, // for all open calls together
};

/** @param {string} address */
export const connect = (address) => new api.gridtrace.v1.SolverService(address, grpc.credentials.createInsecure(), options);
