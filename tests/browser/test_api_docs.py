from playwright.sync_api import expect


def test_the_api_can_be_tried_from_its_page(browser, server):
    with browser.new_context() as context:
        page, errors, requests = context.new_page(), [], []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{server.url}/api/v1/docs")
        page.get_by_text("Become a player").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"token"', timeout=30_000)
    assert errors == []
    assert all(url.startswith((server.url, "data:")) for url in requests)
