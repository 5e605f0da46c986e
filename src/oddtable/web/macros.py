"""Compiles each macro of a template to a plain function, which draws several times as fast as Jinja's own.

Templates give up two liberties for it: `a.b` is always an attribute and never a key, and a macro's parameter
cannot be named with a Python keyword.
"""
# ruff: noqa: N802

import html

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from markupsafe import Markup


def escape(value: object) -> str:
    return value if type(value) is Markup else html.escape(str(value))


class PlainMacros(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        super().visit_CondExpr(nodes.CondExpr(node.test, node.expr1, node.expr2 or nodes.Const("")), frame)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        """Jinja has just written the body as `macro`, which takes `missing` for a default."""
        names = [argument.name for argument in macro_ref.node.args] + ["caller"] * macro_ref.accesses_caller
        parameters = [*(f"{name}=missing" for name in names), "*", "_body=macro"]
        if macro_ref.accesses_kwargs:
            names, parameters = [*names, "kwargs"], [*parameters, "**kwargs"]
        self.write(f"lambda {', '.join(parameters)}: str.__new__(Markup, _body({', '.join(names)}))")
