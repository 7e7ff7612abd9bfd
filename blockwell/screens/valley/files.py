"""The menus that write a valley to a file, and open a friend's valley or a model."""

from functools import partial
from pathlib import Path

from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.i18n import _
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.valley.work import Work
from blockwell.store.exchange import export_valley, files_to_open, load_valley_or_model
from blockwell.store.files import file_stem, unused_path
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.valley.world import Valley


class SendMenu(Menu):
    def __init__(self, app: App, valley: Valley) -> None:
        super().__init__(app)
        self._valley = valley

    def page(self) -> MenuPage:
        def saving(says: str, suffix: str, use: str) -> Row:
            return Row(
                says, partial(self.app.show_errors_of, partial(self._save, suffix)), value=suffix, help=use
            )

        def showing(says: str, folder: Path) -> Row:
            return Row(says, partial(self.app.show_errors_of, partial(show_folder, folder)), help=str(folder))

        rows = [
            saving(
                _("Save it for a friend"), ".valley", _("Send them this one file. It opens as a free valley.")
            ),
            saving(_("Export it as voxels"), ".vox", _("MagicaVoxel and other voxel editors open this.")),
            saving(_("Export it as a model"), ".glb", _("Blender and most 3D viewers open this.")),
            showing(_("Show the saved files"), self.app.profile.exports),
            showing(_("Show your photos"), self.app.profile.photos),
        ]
        return MenuPage(_("Send or export"), rows)

    def _save(self, suffix: str) -> None:
        path = unused_path(self.app.profile.exports, file_stem(self._valley.title, "valley"), suffix)
        export_valley(self.app.valleys.for_export(self._valley.name), path, self.app.assets.theme)
        self.app.notify(_("It is saved as {path}").format(path=path), seconds=6)


class OpenMenu(Menu):
    """Lists the files that can be opened. It looks again at every action, so a new download soon shows."""

    def __init__(self, app: App, routes: Routes, work: Work) -> None:
        super().__init__(app)
        self._routes, self._work = routes, work

    def page(self) -> MenuPage:
        app, imports = self.app, self.app.profile.imports
        rows = [
            Row(path.name, partial(app.show_errors_of, partial(self._open, path)), help=str(path.parent))
            for path in files_to_open(imports)
        ]
        rows += [
            Row(
                _("Show the imports folder"),
                partial(app.show_errors_of, partial(show_folder, imports)),
                help=str(imports),
            ),
            Row(_("Look again"), self.refresh),
        ]
        how = _("Put a friend's .valley, or a .vox model, in your Downloads or in the imports folder.")
        return MenuPage(_("Open a file"), rows, [panels.words(how, app.fonts)])

    def _open(self, path: Path) -> None:
        opened = load_valley_or_model(path, self.app.assets.theme)
        if isinstance(opened, Valley):
            self._routes.valley(opened=opened)
            return
        while len(self.app.screens) > 1:
            self.app.pop()
        self._work.keep_stamp(opened)
