import { AsyncDuckDB, VoidLogger } from "@duckdb/duckdb-wasm";

document.currentScript.data = { AsyncDuckDB, VoidLogger };
