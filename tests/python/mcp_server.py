"""irdb-mcp, through the SDK's client."""

import os
import sys
import unittest
from contextlib import asynccontextmanager

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from _fixture import ENDLESS, TWICE, Case

RULE = "arith.addi($x, $x) -> arith.shli($x, 1)"


class Server(Case, unittest.IsolatedAsyncioTestCase):
    @asynccontextmanager
    async def serving(self, *words):
        # Even a tool that the environment names is not for clients.
        command = StdioServerParameters(
            command=sys.executable, args=["-m", "irdb.mcp_server", *map(str, words)],
            env={**os.environ, "IRDB_OPT": os.environ["OPT"]})
        async with stdio_client(command) as streams, ClientSession(*streams) as self.session:
            await self.session.initialize()
            yield sorted(tool.name for tool in (await self.session.list_tools()).tools)

    async def answer(self, tool, fails=False, **arguments):
        result = await self.session.call_tool(tool, arguments)
        self.assertEqual(result.isError, fails, result.content)
        return result.content[0].text

    async def test_from_load_to_undo(self):
        (self.folder / "in.mlir").write_text(TWICE)
        async with self.serving(self.folder / "new.db", "--write") as tools:
            self.assertEqual(tools, ["apply", "blame", "diff", "grep", "load", "sql", "undo"])
            self.assertIn("in.mlir", await self.answer("load", path="in.mlir"))
            self.assertIn("in.mlir:3:8", await self.answer("grep", pattern="arith.addi($x, $x)"))
            self.assertIn("1 erased", await self.answer("apply", script="apply_cse to %root"))
            await self.answer("apply", rule=RULE)
            self.assertRegex(await self.answer("diff", start=2), r"(?m)^\+.*arith.shli")
            self.assertRegex(await self.answer("blame"), "rewrite.*arith.shli")
            self.assertIn("undid step 3", await self.answer("undo"))
            count = "SELECT count(*) AS n FROM ops WHERE name = 'arith.addi'"
            self.assertEqual(await self.answer("sql", query=count), "n\n1")
            self.assertEqual(await self.answer("sql", query=count, at=1), "n\n2")
            self.assertIn(":1:", await self.answer("load", fails=True, text="}"))

    async def test_read_only_and_bounded(self):
        before = self.path.read_bytes()
        async with self.serving(self.path, "--timeout=2", "--max-bytes=300") as tools:
            self.assertEqual(tools, ["blame", "diff", "grep", "sql"])
            await self.answer("apply", fails=True, rule=RULE)
            for query in ("DELETE FROM uses", f"ATTACH '{self.folder}/other.db' AS other",
                          f"VACUUM INTO '{self.folder}/other.db'"):
                await self.answer("sql", fails=True, query=query)
            self.assertIn("time limit", await self.answer("sql", fails=True,
                                                          query=ENDLESS.format("count(*)")))
            for text in (await self.answer("sql", query=ENDLESS.format("i")),
                         await self.answer("sql", query="SELECT hex(zeroblob(100000))"),
                         await self.answer("sql", fails=True, query="SELECT " + "é" * 1000),
                         await self.answer("blame")):
                self.assertIn("[Cut at 300 bytes", text)
                self.assertLess(len(text.encode()), 450)
        self.assertEqual(self.path.read_bytes(), before)
        self.assertEqual(list(self.folder.iterdir()), [self.path])

    async def test_stays_in_its_folder(self):
        inside, outside = self.folder / "in", self.folder / "in.mlir"
        (inside / "sub").mkdir(parents=True)
        outside.write_text("module @private {}")
        (inside / "sub/link.mlir").symlink_to(outside)
        (inside / "up").symlink_to(self.folder)
        written = self.folder / "snapshot.mlir"
        async with self.serving(self.path, "--write", "--folder", inside):
            for path in "../in.mlir", str(outside), "sub/link.mlir", "up/in.mlir":
                self.assertIn("outside", await self.answer("load", fails=True, path=path))
            for path in "sub", "-":
                self.assertIn("not a file", await self.answer("load", fails=True, path=path))
            await self.answer("apply", fails=True, script=(
                '%r = transform.apply_registered_pass "snapshot-op-locations" with options = '
                f'{{filename = "{written}"}} to %root : (!transform.any_op) -> !transform.any_op'))
            said = await self.answer("load", text=(
                f'func.func @f() -> i32 {{ return loc("{outside}":1:1) }}'))
            self.assertIn("loaded the unit <text>", said)
            self.assertIn("warning", said)
            self.assertNotIn("private", said)
        self.assertFalse(written.exists())


unittest.main()
