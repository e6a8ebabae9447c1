"""FastAPI and Starlette."""

from qlint.library.rows import CallsBack, Library, Offloads, Shared, each

_ROUTES = "get post put patch delete head options api_route route websocket websocket_route"
_APPS = ("fastapi.FastAPI", "fastapi.APIRouter", "starlette.applications.Starlette")

LIBRARY = Library(
    packages=("fastapi", "starlette"),
    rows={
        **{app: CallsBack("lifespan", "lifespan", is_once=True) for app in _APPS},
        **{f"{app}.state": Shared(owners=("app",)) for app in _APPS},
        **{f"{app}.{route}": CallsBack("requests") for app in _APPS for route in _ROUTES.split()},
        **{
            f"{app}.{name}": CallsBack("requests", 1)
            for app in _APPS
            for name in ("add_route", "add_api_route")
        },
        **each("starlette.routing", "Route WebSocketRoute", CallsBack("requests", 1)),
        **each("", "fastapi.Depends starlette.background.BackgroundTask", CallsBack("requests")),
        **each(
            "",
            "fastapi.concurrency.run_in_threadpool starlette.concurrency.run_in_threadpool",
            Offloads(is_shielded=True),
        ),
    },
    methods={"add_task": CallsBack("requests"), "state": Shared(owners=("app",))},
)
