"""An import-linter contract: a module may be imported only from within its own package."""

from pathlib import Path

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class Interfaces(Contract):
    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        ours = (module for module in graph.modules if module.startswith("kiebitz."))
        breaches = sorted(
            (importer, module)
            for module in ours
            if not _is_package(module)
            for importer in graph.find_modules_that_directly_import(module)
            if _package_of(importer) != _package_of(module)
        )
        return ContractCheck(kept=not breaches, metadata={"breaches": breaches})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for importer, module in check.metadata["breaches"]:
            output.print_error(f"{importer} imports {module}: take it from {_package_of(module)}")


def _is_package(module: str) -> bool:
    return Path(*module.split(".")[1:]).is_dir()


def _package_of(module: str) -> str:
    return module if _is_package(module) else module.rpartition(".")[0]
