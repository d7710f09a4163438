/* global SwaggerUIBundle */
SwaggerUIBundle({
  url: "/api/v1/openapi.json",
  dom_id: "#api",
  tryItOutEnabled: true,
  validatorUrl: null,
});
