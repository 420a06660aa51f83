"""Runs Voila on the project's notebooks."""

from .. import resources


def serve(port: int, open_browser: bool) -> None:
    from traitlets.config import Config
    from voila.app import Voila

    config = Config()
    config.VoilaConfiguration.template = "tabletop"
    config.VoilaConfiguration.extension_denylist = ["jupyterlab-plotly"]
    config.MappingKernelManager.cull_idle_timeout = 3600
    config.MappingKernelManager.cull_interval = 60
    app = Voila(config=config, ip="127.0.0.1", port=port, open_browser=open_browser)
    app.initialize([str(resources.folder("notebooks"))])
    app.start()
