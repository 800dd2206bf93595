import { testIn } from "./browser";

testIn("chromium");
